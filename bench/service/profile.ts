import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { SourceMap } from "node:module";
import WebSocket from "ws";
import { freePort } from "../../scripts/scratch-postgres.ts";
import { inPackage } from "../../src/local/paths.ts";
import { playersAt } from "./contenders.ts";
import { round, sum } from "./load.ts";
import { openStack } from "./stack.ts";

const OUTPUT = "worker.cpuprofile";
const ROWS = 25;

/** Profiles the isolate through workerd's inspector while `work` runs. */
async function profileDuring(port: number, work: () => Promise<unknown>): Promise<Profiler.Profile> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/shed`);
  await once(socket, "open");
  let lastId = 0;
  const send = <Result>(method: string, params = {}): Promise<Result> =>
    new Promise((resolve) => {
      const id = ++lastId;
      socket.on("message", (data) => {
        const reply: { id?: number; result: Result } = JSON.parse(String(data));
        if (reply.id === id) resolve(reply.result);
      });
      socket.send(JSON.stringify({ id, method, params }));
    });
  await send("Profiler.enable");
  await send("Profiler.setSamplingInterval", { interval: 500 });
  await send("Profiler.start");
  await work();
  const { profile } = await send<Profiler.StopReturnType>("Profiler.stop");
  socket.close();
  return profile;
}

function nameOf(path: string): string | undefined {
  // Drizzle's own source maps point outside its package.
  if (path.includes("node_modules/src/")) return "drizzle-orm";
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? /src\/.*/.exec(path)?.[0];
}

/** Samples by the file or package that was running. Those in the runtime's own functions go to their caller. */
function samplesBySource({ nodes, samples = [] }: Profiler.Profile): Map<string, number> {
  const map = new SourceMap(JSON.parse(readFileSync(inPackage("dist/worker/worker.js.map"), "utf8")));
  const sources = new Map<number, string>();
  // A node comes after its parent.
  for (const { id, callFrame, children = [] } of nodes) {
    const entry = callFrame.url ? map.findEntry(callFrame.lineNumber, callFrame.columnNumber) : {};
    const path = "originalSource" in entry ? String(entry.originalSource) : "";
    const source = nameOf(path) ?? sources.get(id) ?? callFrame.functionName;
    sources.set(id, source);
    if (source !== "(root)") for (const child of children) sources.set(child, source);
  }
  const counts = new Map<string, number>();
  for (const source of samples.map((id) => sources.get(id) || "(other)"))
    counts.set(source, (counts.get(source) ?? 0) + 1);
  return counts;
}

export async function profileMoves(serverUrl: string, quick: boolean): Promise<void> {
  const seconds = quick ? 1 : 10;
  const stack = await openStack(serverUrl);
  const inspectorPort = await freePort();
  const worker = await stack.start(undefined, { inspectorPort });
  const run = await playersAt(worker.url);
  await run(seconds);
  const profile = await profileDuring(inspectorPort, () => run(seconds));
  writeFileSync(OUTPUT, JSON.stringify(profile));
  const counts = [...samplesBySource(profile)].toSorted(([, a], [, b]) => b - a);
  const total = sum(counts.map(([, count]) => count));
  console.log(`Profile: ${seconds} s of the throughput part's load, also in ${OUTPUT} for Chrome's DevTools`);
  console.table(
    Object.fromEntries(
      counts.slice(0, ROWS).map(([source, count]) => [source, { "%": round((100 * count) / total, 1) }]),
    ),
  );
  await worker.close();
  await stack.close();
}
