import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { listTables, pendingMigrations } from "../../src/local/backup/catalog.ts";
import { checkServer } from "../../src/local/check/check.ts";
import { startGateway } from "../../src/local/database/gateway.ts";
import { openServerPostgres } from "../../src/local/database/server.ts";
import { makePushKey } from "../../src/local/push-key.ts";
import { startEdge } from "../../src/local/serve/edge.ts";
import { startWorker } from "../../src/local/workerd/workerd.ts";
import { clientAt, RESIGN, times } from "../support/client.ts";
import { eventually } from "../support/notices.ts";
import { startReceiver } from "../support/receiver.ts";
import { expectMovesToMatch, simulate } from "../support/simulation.ts";
import { readTournament } from "../support/tournaments.ts";
import { useNewFeatures } from "./support/new-features.ts";
import { buildPreviousRelease, PREVIOUS } from "./support/release.ts";

const folder = mkdtempSync(join(tmpdir(), "shed-test-"));
let release;
beforeAll(async () => {
  release = await buildPreviousRelease(folder);
});
afterAll(() => rmSync(folder, { recursive: true }));

const openOldDatabase = async () => openServerPostgres(await release.createDatabase(inject("postgresUrl")));

async function listColumns({ query }) {
  const text = "select table_name || '.' || column_name from information_schema.columns where table_schema = 'public'";
  return (await query(text, [])).rows.flat();
}

test("a migration gives way to a statement that locks tables in another order", async ({ onTestFinished }) => {
  const postgres = await openOldDatabase();
  onTestFinished(postgres.close);
  const tables = await listTables(postgres.query);
  const waits = "select from pg_locks where relation = 'games'::regclass and not granted";
  let migrated;
  await postgres.transaction(async (query) => {
    await query("lock table games in row exclusive mode", []);
    migrated = postgres.migrate().catch((error) => error);
    await eventually(async () => expect((await query(waits, [])).rowCount).toBe(1));
    await query(`lock table ${tables} in row exclusive mode`, []);
  });
  expect(await migrated).toBeUndefined();
  expect(await pendingMigrations(postgres.query)).toEqual([]);
});

// These follow one database through an upgrade, and so run in order.
describe(`the Worker of ${PREVIOUS.version}`, () => {
  const logs = [];
  const rounds = [];
  let postgres;
  let oldColumns;
  let gateway;
  let receiver;
  let old;
  let current;

  /** With no check against today's OpenAPI document, which has fields that the release lacks. */
  function oldClient({ token, id } = {}) {
    async function request(method, path, body, headers) {
      const init = {
        method,
        body: JSON.stringify(body),
        headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      };
      const response = await fetch(old.url + path, init);
      return { status: response.status, body: JSON.parse((await response.text()) || "null") };
    }
    return { id, request, get: (path) => request("GET", path), post: (...args) => request("POST", ...args) };
  }

  async function signUp() {
    const { token, player } = (await oldClient().post("/v1/players", { name: "Player" })).body;
    return oldClient({ token, id: player.id });
  }

  const faults = () => logs.filter(({ status, cause, failures }) => status >= 500 || cause || failures?.length);

  function playRound(players) {
    const { told, done } = simulate({ players, tables: 8, moves: 120, seed: 8 * rounds.length });
    rounds.push(told);
    return done;
  }

  async function expectAllStored() {
    expect(faults()).toEqual([]);
    const [games, moves] = ["games", "moves"].map((kind) => rounds.flatMap((told) => told[kind]));
    await expectMovesToMatch(postgres, { games, moves });
  }

  async function sweep(worker) {
    const since = logs.length;
    await worker.runCron();
    await eventually(() => expect(logs.slice(since).some(({ cron }) => cron)).toBe(true));
  }

  beforeAll(async () => {
    postgres = await openOldDatabase();
    oldColumns = await listColumns(postgres);
    gateway = await startGateway(postgres);
    receiver = await startReceiver();
    const variables = {
      DATABASE_URL: gateway.url,
      SHED_RATE_LIMIT: "off",
      SHED_PUSH_KEY: makePushKey(),
      SHED_WEBHOOK_ORIGINS: receiver.origin,
    };
    const readLog = (input) => createInterface({ input }).on("line", (line) => logs.push(JSON.parse(line)));
    old = await startWorker({ script: release.script, deployment: release.deployment, variables, readLog });
    current = await startWorker({ variables, readLog });
  });
  afterAll(async () => {
    for (const resource of [old, current, receiver, gateway, postgres]) await resource?.close();
  });

  test("fails no request while its database is migrated under load, and loses no move", async () => {
    expect((await oldClient().get("/health")).body.version).toBe(PREVIOUS.version);
    const players = await Promise.all(times(4, signUp));
    let migrated = false;
    async function play() {
      while (!migrated) await playRound(players);
      await playRound(players);
    }
    async function migrate() {
      await eventually(() => expect(rounds[0].moves.length).toBeGreaterThan(40));
      await postgres.migrate().finally(() => {
        migrated = true;
      });
    }
    await Promise.all([play(), migrate()]);
    expect(await pendingMigrations(postgres.query)).toEqual([]);
    await expectAllStored();
  });

  test("shares games with today's Worker under load, and neither loses a move", async () => {
    const players = await Promise.all([...times(2, signUp), ...times(2, () => clientAt(current.url).signUp())]);
    await playRound(players);
    await expectAllStored();
  });

  test("passes `shed check` on the migrated database", async ({ onTestFinished }) => {
    const edge = await startEdge("127.0.0.1", 0);
    onTestFinished(edge.close);
    edge.forwardTo(old.url);
    expect((await checkServer(edge.url)).checks.filter(({ status }) => status !== "ok")).toEqual([]);
  });

  test("still makes the writes that a game does not", async () => {
    const [ada, ben] = await Promise.all(times(2, signUp));
    async function ok(client, ...request) {
      const { status, body } = await client.request(...request);
      expect(status, `${request[1]}: ${body?.detail}`).toBeLessThan(300);
      return body;
    }
    await ok(ada, "PATCH", "/v1/me", { name: "Ada" });
    await ok(ada, "POST", "/v1/me/tokens", {});
    for (const path of ["first", "second"])
      await ok(ben, "PUT", "/v1/me/webhook", { url: `${receiver.origin}/${path}` });
    await ok(oldClient(), "POST", "/v1/tokens", { code: (await ok(ada, "POST", "/v1/me/link")).code });
    const { id } = await ok(ada, "POST", "/v1/games", { invite: [ben.id] });
    const { version } = await ok(ben, "POST", `/v1/games/${id}/join`, {});
    await ok(ben, "POST", `/v1/games/${id}/moves`, { version, move: RESIGN });
    for (const player of [ada, ben]) await ok(player, "POST", `/v1/games/${id}/rematch`);
    await eventually(() => expect(receiver.postsTo(`${receiver.origin}/second`)).not.toEqual([]));
    await ok(ben, "DELETE", "/v1/me");
    expect(faults()).toEqual([]);
  });

  test("answers a repeat of a request that today's Worker carried out, and the other way round", async () => {
    const ada = await clientAt(current.url).signUp();
    for (const clients of [
      [ada, oldClient(ada)],
      [oldClient(ada), ada],
    ]) {
      async function sendToBoth(path, body) {
        const headers = { "Idempotency-Key": crypto.randomUUID() };
        return [(await clients[0].post(path, body, headers)).body, (await clients[1].post(path, body, headers)).body];
      }
      const [game, sameGame] = await sendToBoth("/v1/games", { rules: "shedio" });
      expect(sameGame.id).toBe(game.id);
      const move = { version: game.version, move: game.legalMoves[0] };
      const [first, second] = await sendToBoth(`/v1/games/${game.id}/moves`, move);
      expect(second.game.version).toBe(first.game.version);
    }
  });

  describe("with the new features in use", () => {
    let stored;
    beforeAll(async () => {
      stored = await useNewFeatures(current.url, receiver.origin);
    });

    test("has something stored in every column that it does not know", async () => {
      const added = (await listColumns(postgres)).filter((name) => !oldColumns.includes(name));
      expect(added).toContain("tokens.scopes");
      const empty = [];
      // The queue empties itself, `shown_to` is for a game that took long to fill, and quotas are off here.
      for (const name of added.filter((name) => !/^tournament_queue|shown_to|tallies.until/.test(name))) {
        const { rowCount } = await postgres.query(`select from ${name.split(".")[0]} where ${name} is not null`, []);
        if (rowCount === 0) empty.push(name);
      }
      expect(empty).toEqual([]);
    });

    test("takes a full token, and no scoped token or code for one", async () => {
      const [ada] = stored.players;
      const scoped = await ada.ok("POST", "/v1/me/tokens", { scopes: ["read"] });
      for (const { token } of [scoped, stored.app]) {
        expect((await clientAt(current.url, token).get("/v1/me")).status).toBe(200);
        for (const method of ["GET", "DELETE"])
          expect((await oldClient({ token }).request(method, "/v1/me")).status).toBe(401);
      }
      const link = await ada.ok("POST", "/v1/me/link", { scopes: ["read"] });
      expect((await oldClient().post("/v1/tokens", { code: link.code })).body.code).toBe("invalid_code");
      expect((await oldClient().post("/v1/tokens", { code: stored.code })).body.code).toMatch(/^invalid_/);
      expect((await oldClient(ada).get("/v1/me")).status).toBe(200);
    });

    test("reads all of it, but for a game under rules that it does not know", async () => {
      const lists = ["me", "me/notices", "me/tokens", "me/invitations", "me/export", "games", "lobby", "leaderboard"];
      for (const player of stored.players) {
        const { items } = await player.ok("GET", "/v1/games");
        const known = items.filter(({ id }) => id !== stored.inNewFormat.id);
        const games = known.flatMap(({ id }) => ["", "/events", "/series"].map((part) => `games/${id}${part}`));
        for (const path of [...lists, ...games])
          expect((await oldClient(player).get(`/v1/${path}`)).status, path).toBe(200);
      }
      expect(faults()).toEqual([]);
      const cy = stored.players[2];
      const resign = { version: stored.inNewFormat.version, move: RESIGN };
      expect((await oldClient(cy).post(`/v1/games/${stored.inNewFormat.id}/moves`, resign)).status).toBe(503);
      expect(await cy.read(stored.inNewFormat)).toEqual(stored.inNewFormat);
      await eventually(() => expect(faults()).toHaveLength(1));
      logs.length = 0;
    });

    test("ends games and accounts, and today's Worker goes on from there", async () => {
      const [ada, ben, cy] = stored.players;
      const { gameIds } = (await readTournament(ada, stored.tournament)).rounds[0];
      for (const id of [stored.game.id, ...gameIds]) {
        const { version } = await ben.read({ id });
        const { body } = await oldClient(ben).post(`/v1/games/${id}/moves`, { version, move: RESIGN });
        expect(body.game.status).toBe("finished");
      }
      await sweep(old);
      await sweep(current);
      await eventually(async () => expect((await readTournament(ada, stored.tournament)).status).toBe("finished"));
      expect((await oldClient(ada).request("DELETE", "/v1/me")).status).toBe(204);
      expect((await stored.app.get("/v1/me")).status).toBe(401);
      for (const player of [ben, cy]) await player.ok("GET", "/v1/me/export");
      expect(faults()).toEqual([]);
    });
  });
});
