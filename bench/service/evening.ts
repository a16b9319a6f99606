import { createECDH, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { collect, type Game, isOver, type NewGame, Shed } from "shed-sdk";
import { listen, shutDown } from "../../src/local/listen.ts";
import { makePushKey } from "../../src/local/push-key.ts";
import { DAY, IDLE_GAME_LIFE, SETTLED_PER_SWEEP } from "../../src/model/limits.ts";
import { pageBody } from "../../src/platform/http/params.ts";
import { percentile, round } from "./load.ts";
import { type Meter, startMeter, type Usage } from "./meter.ts";
import { openStack, type Stack, selectText } from "./stack.ts";

const FREE_PLAN = { cpuMs: 10, subrequests: 50 };
const MOVES_BEFORE_RESIGNING = 40;

const BOT_TABLES: [name: string, options: NewGame][] = [
  ["normal", { opponents: ["normal"] }],
  ["hard", { opponents: ["hard"], rated: true }],
  ["seven hard", { rules: { preset: "shedio", decks: 2 }, opponents: Array(7).fill("hard") }],
];

const nextMove = (game: Game, made: number): Game["legalMoves"][number] =>
  (made < MOVES_BEFORE_RESIGNING && game.legalMoves[0]) || { type: "resign" };

/** A late page comes first, so that the game is replayed from its deal, as in an isolate that has not seen it. */
async function review(meter: Meter, shed: Shed, id: string, lateVersion: number): Promise<void> {
  meter.table = "a late page, replayed";
  const cursor = pageBody({ items: [], next: lateVersion }).nextCursor ?? undefined;
  await shed.api.GET("/v1/games/{id}/review", { params: { path: { id }, query: { cursor } } });
  await meter.quiet();
  meter.table = "pages in order";
  await collect(shed.review(id));
  await meter.quiet();
}

/** Someone plays each table of bots, takes hints where they are allowed, and looks back over the game. */
async function playBots(meter: Meter, shed: Shed): Promise<void> {
  for (const [name, options] of BOT_TABLES) {
    meter.table = name;
    let game = await shed.createGame(options);
    const versions = [];
    for (let made = 0; !isOver(game); made++) {
      // Left with only bots, the game is finished by the clock's alarm.
      if (game.legalMoves.length === 0) {
        game = await shed.poll(game);
        continue;
      }
      versions.push(game.version);
      if (game.hints && made % 4 === 1) await shed.hint(game.id);
      ({ game } = await shed.move(game, nextMove(game, made)));
    }
    await meter.quiet();
    await collect(shed.history(game.id));
    await shed.replay(game.id);
    await review(meter, shed, game.id, versions.at(-5) ?? 0);
  }
}

/** Two people play a rated game with a clock, each waiting on the other's move, and agree a rematch. */
async function playEachOther(meter: Meter, host: Shed, guest: Shed): Promise<void> {
  meter.table = "two people";
  const { id } = await host.createGame({
    opponents: ["human"],
    invite: [(await guest.me()).id],
    rated: true,
    turnSeconds: 600,
  });
  await collect(guest.invitations());
  let game = await guest.join(id);
  for (let made = 0; !isOver(game); made++) {
    const [mover, waiter] = game.waitingOn.includes(0) ? [host, guest] : [guest, host];
    const view = await mover.game(id);
    const waiting = waiter.poll(view);
    await meter.quiet();
    await mover.move(view, nextMove(view, made));
    game = await waiting;
    await meter.quiet();
  }
  await host.rematch(id);
  await guest.rematch(id);
  await host.series(id);
}

/** Several clocks run out together, while someone waits on a game where nothing happens. */
async function runOutClocks(meter: Meter, shed: Shed, url: string, token: string): Promise<void> {
  const timed = [];
  for (const [, options] of BOT_TABLES) timed.push(await shed.createGame({ ...options, turnSeconds: 1 }));
  const idle = await shed.createGame({ opponents: ["human"], visibility: "public" });
  const headers = { Authorization: `Bearer ${token}` };
  await (await fetch(`${url}/v1/games/${idle.id}?after=${idle.version}&wait=1`, { headers })).text();
  await sleep(500);
  await meter.quiet();
  for (const { id } of timed) await shed.game(id);
}

async function browse(shed: Shed): Promise<void> {
  for (const list of [shed.games(), shed.inbox(), shed.lobby(), shed.leaderboard()]) await list.next();
  for (const read of [() => shed.me(), () => shed.rules(), () => shed.ruleSets(), () => shed.health()]) await read();
  await shed.notices({ socket: false }).next();
  await shed.exportMe();
}

/** Months pass: receipts and notices expire, games are abandoned and deleted, and a release's events are packed. */
async function keepUp(meter: Meter, stack: Stack, shed: Shed): Promise<void> {
  const events = await collect(shed.history((await shed.games({ status: "finished" }).next()).value.id));
  await selectText(
    stack,
    `insert into events (game_id, version, event) select id, (event ->> 'version')::int, event
    from json_array_elements($1) event, (select gen_random_uuid() as id from generate_series(1, 5)) games`,
    JSON.stringify(events),
  );
  for (let left = 0; left < 2 * SETTLED_PER_SWEEP; left++) await shed.createGame({ opponents: ["hard"], rated: true });
  meter.aheadMs = IDLE_GAME_LIFE + DAY;
  for (let hour = 0; hour < 3; hour++) await meter.sweep();
}

function report(usage: readonly Usage[]): void {
  const kinds = [...new Set(usage.map(({ kind }) => kind))].sort();
  const rows = kinds.map((kind) => {
    const runs = usage.filter((run) => run.kind === kind);
    const cpu = runs.map((run) => run.cpuMs);
    const row = {
      runs: runs.length,
      "CPU p50": round(percentile(cpu, 50), 1),
      "CPU worst": round(Math.max(...cpu), 1),
      "runs over": runs.filter((run) => run.cpuMs > FREE_PLAN.cpuMs || run.subrequests > FREE_PLAN.subrequests).length,
      "most subrequests": Math.max(...runs.map((run) => run.subrequests)),
    };
    return [kind, row];
  });
  console.log(
    `An evening from a cold start, by invocation, against ${FREE_PLAN.cpuMs} ms of CPU and ${FREE_PLAN.subrequests} subrequests.`,
    "CPU is in ms and includes the meter's own. A call to an object counts as a subrequest",
  );
  console.table(Object.fromEntries(rows));
}

/** With the settings of the free plan: no `expert`, and one batch for the cron. */
export async function measureEvening(serverUrl: string, quick: boolean): Promise<void> {
  const stack = await openStack(serverUrl);
  const receiver = createServer((request, response) => request.resume().on("end", () => response.end()));
  const origin = `http://127.0.0.1:${await listen(receiver, "127.0.0.1", 0)}`;
  const meter = await startMeter(stack.postgres, {
    SHED_RATE_LIMIT: "off",
    SHED_EXPERT: "off",
    SHED_KEEP_BOT_GAMES_DAYS: "30",
    SHED_WEBHOOK_ORIGINS: origin,
    SHED_PUSH_KEY: makePushKey(),
  });
  const baseUrl = meter.worker.url;
  const [host, guest] = [new Shed({ baseUrl, retries: 0 }), new Shed({ baseUrl, retries: 0 })];
  const { token } = await host.signUp("Host");
  await guest.signUp("Guest");

  // The host is told by a webhook and a socket, and the guest by Web Push.
  await host.webhook.set(`${origin}/hook`);
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await guest.push.subscribe({ endpoint: `${origin}/push`, keys });
  const night = new AbortController();
  const following = collect(host.notices({ signal: night.signal })).catch(() => {});

  for (let round = 0; round < (quick ? 1 : 6); round++) {
    await playBots(meter, host);
    await playEachOther(meter, host, guest);
    await runOutClocks(meter, host, baseUrl, token);
    await browse(host);
    await meter.sweep();
    for (let count = 0; count < 10; count++) await (await fetch(`${baseUrl}/nothing`)).text();
  }
  // The hub's alarm follows the cron.
  await sleep(1000);
  night.abort();
  await following;
  await keepUp(meter, stack, host);
  report([...meter.usage.values()]);
  for (const close of [meter.close, () => shutDown(receiver), stack.close]) await close();
}
