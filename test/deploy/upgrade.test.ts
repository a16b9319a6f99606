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
import { expectNothingLostOrRepeated, simulate } from "../support/simulation.ts";
import { buildPreviousRelease, PREVIOUS } from "./support/release.ts";

const folder = mkdtempSync(join(tmpdir(), "shed-test-"));
let release;
beforeAll(async () => {
  release = await buildPreviousRelease(folder);
});
afterAll(() => rmSync(folder, { recursive: true }));

const openOldDatabase = async () => openServerPostgres(await release.createDatabase(inject("postgresUrl")));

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

describe(`the Worker of ${PREVIOUS.version}`, () => {
  const logs = [];
  let postgres;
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

  async function sweep() {
    await old.runCron();
    await eventually(() => expect(logs.some(({ cron }) => cron)).toBe(true));
  }

  beforeAll(async () => {
    postgres = await openOldDatabase();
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
    current = await startWorker({ variables, readLog: (log) => log.resume() });
  });
  afterAll(async () => {
    for (const resource of [old, current, receiver, gateway, postgres]) await resource?.close();
  });

  test("fails no request while its database is migrated under load, and loses no move", async () => {
    expect((await oldClient().get("/health")).body.version).toBe(PREVIOUS.version);
    const players = await Promise.all(times(4, signUp));
    const rounds = [];
    let migrated = false;
    async function play() {
      for (let isLast = false; !isLast; ) {
        isLast = migrated;
        const { told, done } = simulate({ players, tables: 8, moves: 160, seed: 8 * rounds.length });
        rounds.push(told);
        await done;
      }
    }
    async function migrate() {
      await eventually(() => expect(rounds[0].moves.length).toBeGreaterThan(40));
      await postgres.migrate().finally(() => {
        migrated = true;
      });
    }
    await Promise.all([play(), migrate()]);
    expect(await pendingMigrations(postgres.query)).toEqual([]);
    expect(faults()).toEqual([]);
    const [games, moves] = ["games", "moves"].map((kind) => rounds.flatMap((told) => told[kind]));
    await expectNothingLostOrRepeated(postgres, { games, moves });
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

  test("takes a full token of today's, and neither a scoped token nor a scoped link code", async () => {
    const ada = await clientAt(current.url).signUp();
    const scoped = await ada.ok("POST", "/v1/me/tokens", { scopes: ["read"] });
    const { code } = await ada.ok("POST", "/v1/me/link", { scopes: ["read"] });
    expect((await clientAt(current.url, scoped.token).get("/v1/me")).status).toBe(200);
    expect((await oldClient(scoped).request("DELETE", "/v1/me")).status).toBe(401);
    expect((await oldClient().post("/v1/tokens", { code })).body.code).toBe("invalid_code");
    expect((await oldClient(ada).get("/v1/me")).status).toBe(200);
  });

  test("reads and plays what today's Worker stores, as it must after a rollback", async () => {
    const [ada, ben] = await Promise.all(times(2, () => clientAt(current.url).signUp()));
    const game = await ben.join(await ada.create({ invite: [ben.id], turnSeconds: 86_400 }));
    const resigned = await oldClient(ben).post(`/v1/games/${game.id}/moves`, { version: game.version, move: RESIGN });
    expect(resigned.body.game.status).toBe("finished");
    for (const path of ["/v1/me", "/v1/me/notices", "/v1/me/tokens", "/v1/me/export", "/v1/games"])
      for (const player of [ada, ben]) expect((await oldClient(player).get(path)).status, path).toBe(200);
    await sweep();
    expect((await oldClient(ada).request("DELETE", "/v1/me")).status).toBe(204);
    expect(faults()).toEqual([]);
  });
});
