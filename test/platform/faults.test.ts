import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { randomHex, sha256 } from "../../src/model/secrets.ts";
import { makeClient, times } from "../support/client.ts";
import { makeObjects } from "../support/objects.ts";
import { seeded } from "../support/random-games.ts";
import { useService } from "../support/service.ts";
import {
  expectNothingLostOrRepeated,
  expectNoticesToMatch,
  makeFaults,
  persist,
  simulate,
} from "../support/simulation.ts";

const service = useService();

const MOVES = Number(process.env.SIMULATED_MOVES ?? 300);
const FIRST_SEED = Number(process.env.SIMULATION_SEED ?? 1);

/** A long run is made of rounds, each with its own seed and database, so that what must be remembered stays small. */
const ROUNDS = Math.ceil(MOVES / 10_000);
const moves = Math.ceil(MOVES / ROUNDS);

const TICK_MS = 20;

/** Isolates that each remember games and tokens by themselves, objects that miss calls, and webhooks that fail. */
function makeWorld(random) {
  const counts = { lostCalls: 0, failedDeliveries: 0, restarts: 0, renames: 0, endedTokens: 0 };
  let calm = false;
  const strikes = (fault, oneIn) => !calm && random(oneIn) === 0 && ++counts[fault] > 0;

  const delivered = new Map();
  async function receive(_url, { body }) {
    if (strikes("failedDeliveries", 40)) throw new Error("The delivery was lost");
    const notice = JSON.parse(body);
    const notices = delivered.get(notice.playerId);
    // A repeat is allowed. One that comes early is kept, and shows as a gap.
    if (notice.seq > notices.length) notices.push(notice);
    return { status: strikes("failedDeliveries", 40) ? 500 : 200 };
  }

  const objects = makeObjects(() => service.env);
  objects.loses = () => strikes("lostCalls", 9);
  Object.assign(service.env, objects.bindings, { PUBLIC_NETWORK: { fetch: receive } });
  const isolates = times(3, () => service.isolate());
  const send = (path, init) => isolates[random(isolates.length)](path, init);

  async function signUp() {
    const player = await makeClient(send).signUp("0");
    await player.ok("PUT", "/v1/me/webhook", { url: "https://receiver.test/" });
    delivered.set(player.id, []);
    return player;
  }

  /** Time runs fast, so that retries do not hold the run up. */
  async function tick() {
    service.advance(0.5);
    if (strikes("restarts", 40)) {
      objects.restart();
      isolates[random(isolates.length)] = service.isolate();
      await service.cron().catch(() => {});
    }
    objects.startAlarms();
    // A long run would otherwise keep every query and log line.
    service.logs = [];
    vi.clearAllMocks();
  }

  /** An isolate that remembers the game must still refuse a token that has ended, and show a name that has changed. */
  async function meddle(player, game) {
    if (strikes("endedTokens", 40)) {
      const token = `shed_${randomHex(24)}`;
      const hash = await sha256(token);
      const device = makeClient(isolates[random(isolates.length)], token);
      await service.sql("insert into tokens (hash, player_id, created_at) values ($1, $2, now())", hash, player.id);
      await persist(() => device.get(`/v1/games/${game.id}`));
      await service.sql("delete from tokens where hash = $1", hash);
      expect((await persist(() => device.tryMove(game))).status).toBe(401);
    }
    if (!strikes("renames", 40)) return undefined;
    const [[name]] = await service.sql(
      "update players set name = name::int + 1 where id = $1 returning name",
      player.id,
    );
    return (reply) => expect(Number(reply.game.seats[game.you].name)).toBeGreaterThanOrEqual(Number(name));
  }

  /** The faults stop, and the next cron and the alarms that it leads to finish what is owed. */
  async function calmDown() {
    calm = true;
    service.intercept = undefined;
    await service.cron();
    for (await objects.runAlarms(); Number.isFinite(objects.nextAlarm()); await objects.runAlarms())
      vi.setSystemTime(Math.max(Date.now(), objects.nextAlarm()));
  }

  return { counts, delivered, signUp, tick, meddle, calmDown };
}

/** Reads on from where it stopped, as a client does. It would miss a notice that was stored behind a later one. */
async function readOn(player, notices) {
  const { body } = await persist(() => player.get(`/v1/me/notices?after=${notices.at(-1)?.seq ?? 0}&limit=1000`));
  notices.push(...body.items);
  if (body.nextAfter < body.latest) await readOn(player, notices);
}

test.each(times(ROUNDS, (round) => FIRST_SEED + round))(
  `under faults, ${moves} moves are each stored once and all of their notices arrive (seed %i)`,
  { timeout: 120_000 + moves * 100 },
  async (seed) => {
    const world = makeWorld(seeded(seed));
    const players = await Promise.all(times(5, world.signUp));
    const read = players.map(() => []);
    const faults = makeFaults(seed);
    service.intercept = faults.intercept;

    const { told, done } = simulate({ players, tables: 12, moves, seed: seed * 100, meddle: world.meddle });
    let playing = true;
    const stop = () => {
      playing = false;
    };
    onTestFinished(stop);
    async function whilePlaying(pauseMs, work) {
      for (; playing; await sleep(pauseMs)) await work();
    }
    const readers = players.map((player, index) => whilePlaying(25 * TICK_MS, () => readOn(player, read[index])));
    await Promise.all([done.finally(stop), whilePlaying(TICK_MS, world.tick), ...readers]);
    await world.calmDown();

    await expectNothingLostOrRepeated(service.postgres, told);
    expect(await service.sql("select 1 from unrated_games")).toEqual([]);
    for (const [index, player] of players.entries()) {
      await readOn(player, read[index]);
      expectNoticesToMatch(told, player.id, read[index]);
      expectNoticesToMatch(told, player.id, world.delivered.get(player.id));
    }
    expect(Math.min(...Object.values(faults.counts))).toBeGreaterThan(moves / 20);
    const counts = { ...faults.counts, ...world.counts };
    console.info(
      `${told.moves.length} moves, ${told.games.length} games, ${read.flat().length} notices:`,
      JSON.stringify(counts),
    );
  },
);

test("a seed plays the same games again, whatever the faults and the order of the requests", async () => {
  async function play(faultSeed) {
    service.intercept = undefined;
    const players = await service.players(3);
    service.intercept = makeFaults(faultSeed).intercept;
    const { told, done } = simulate({ players, tables: 3, moves: 24, seed: 5 });
    await done;
    const textOf = (game) =>
      told.moves.flatMap(({ id, events }) => (id === game ? events.map(({ text }) => text) : []));
    return told.games.map(textOf).sort();
  }
  expect(await play(1)).toEqual(await play(2));
});

test("a database that never answers is a 503, not a hang", async () => {
  const ada = await service.signUp();
  service.intercept = () => new Promise(() => {});
  expect((await ada.get("/v1/me")).body.code).toBe("unavailable");
  service.intercept = undefined;
  expect((await ada.get("/v1/me")).status).toBe(200);
});
