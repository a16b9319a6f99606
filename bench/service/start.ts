import type { Game } from "shed-sdk";
import { bundle } from "./bundle.ts";
import { call, callerAt, signUp } from "./caller.ts";
import { percentile, round, timed } from "./load.ts";
import { openStack, type Stack } from "./stack.ts";

/** Milliseconds from starting workerd to the first reply. */
async function untilReply(stack: Stack, send: (url: string) => Promise<unknown>, script?: string): Promise<number> {
  let close = async (): Promise<void> => {};
  const ms = await timed(async () => {
    const worker = await stack.start(script);
    close = worker.close;
    await send(worker.url);
  });
  await close();
  return ms;
}

/** The two take turns, so that the machine's drift falls on both. */
export async function measureStart(serverUrl: string, quick: boolean): Promise<void> {
  const stack = await openStack(serverUrl);
  const oneRoute = await bundle("one-route-worker");
  const warm = await stack.start();
  const caller = await signUp(warm.url);
  const shed: number[] = [];
  const bare: number[] = [];
  while (shed.length < (quick ? 1 : 21)) {
    const { game } = await caller.move(await caller.post<Game>("/v1/games", {}));
    shed.push(await untilReply(stack, (url) => callerAt(url, caller).move(game)));
    const json = { "Content-Type": "application/json" };
    bare.push(await untilReply(stack, (url) => call(`${url}/v1/moves`, json, { version: 1 }), oneRoute));
  }
  const [ours, theirs] = [percentile(shed, 50), percentile(bare, 50)];
  console.log(`From starting workerd to the reply to a move, median of ${shed.length}`);
  console.table({ Shed: { ms: round(ours) }, "Hono, Zod, Drizzle and Neon with one route": { ms: round(theirs) } });
  console.log(`Shed over one route: ${round(ours / theirs, 2)}`);
  await warm.close();
  await stack.close();
}
