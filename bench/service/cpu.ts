import type { Game, NewGame } from "shed-sdk";
import { bundle } from "./bundle.ts";
import { call, callerAt, signUp, soloPlayer } from "./caller.ts";
import { interleave, percentile, round } from "./load.ts";
import { openStack, type Stack } from "./stack.ts";
import { cpuDuring, cpuMs } from "./usage.ts";

const COLD_STARTS = 7;

async function startUpCpu(stack: Stack, script?: string): Promise<number> {
  const worker = await stack.start(script);
  const ms = cpuMs(worker.pid);
  await worker.close();
  return ms;
}

/** The first request that an isolate ever serves: a play, and the bots' reply. */
async function firstMoveCpu(stack: Stack, warmUrl: string, options: NewGame): Promise<number> {
  const caller = await signUp(warmUrl);
  const { game } = await caller.move(await caller.post<Game>("/v1/games", options));
  const worker = await stack.start();
  // A static file wakes Miniflare's own Workers, and never reaches ours.
  await (await fetch(worker.url)).text();
  const ms = await cpuDuring(worker.pid, () => callerAt(worker.url, caller).move(game));
  await worker.close();
  return ms;
}

const TABLES: [name: string, options: NewGame, moves: number][] = [
  ["normal", { opponents: ["normal"] }, 2000],
  ["hard", { opponents: ["hard"] }, 2000],
  ["seven hard", { rules: { preset: "shedio", decks: 2 }, opponents: Array(7).fill("hard") }, 1000],
  ["expert", { opponents: ["expert"] }, 300],
];

export async function measureCpu(serverUrl: string): Promise<void> {
  const stack = await openStack(serverUrl);
  const empty = await bundle("empty-worker");
  const [ours = 0, nothing = 0] = await interleave(COLD_STARTS, [
    () => startUpCpu(stack),
    () => startUpCpu(stack, empty),
  ]);
  console.log(
    `Start-up: ${round(ours - nothing)} ms of CPU more than an empty Worker (${round(ours)} against ${round(nothing)})`,
  );

  const idle = await stack.start(empty);
  const [floor = 0] = await interleave(2000, [() => cpuDuring(idle.pid, () => call(`${idle.url}/v1/none`))]);
  await idle.close();

  const worker = await stack.start();
  const rows: Record<string, unknown> = {};
  for (const [name, options, moves] of TABLES) {
    const player = soloPlayer(await signUp(worker.url), options, (move) => cpuDuring(worker.pid, move));
    const samples: number[] = [];
    while (samples.length < 1.5 * moves) samples.push((await player()).ms);
    const warm = samples.slice(-moves);
    const [cold = 0] = await interleave(COLD_STARTS, [() => firstMoveCpu(stack, worker.url, options)]);
    rows[name] = {
      p50: round(percentile(warm, 50), 1),
      p99: round(percentile(warm, 99), 1),
      "first in a cold isolate": round(cold, 1),
    };
  }
  console.log(`workerd's CPU for a whole move request, in ms. A request to an empty Worker takes ${round(floor, 1)}`);
  console.table(rows);
  await worker.close();
  await stack.close();
}
