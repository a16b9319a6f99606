import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { startGateway } from "../../src/local/database/gateway.ts";
import type { Postgres } from "../../src/local/database/postgres.ts";
import { listen, shutDown } from "../../src/local/listen.ts";
import { inPackage } from "../../src/local/paths.ts";
import { readDeployment } from "../../src/local/workerd/deployment.ts";
import { type RunningWorker, startWorker } from "../../src/local/workerd/workerd.ts";
import type { Mark } from "./metered-worker.ts";
import { cpuMs } from "./usage.ts";

export interface Usage {
  kind: string;
  cpuMs: number;
  subrequests: number;
}

export interface Meter {
  worker: RunningWorker;
  /** By invocation, in order. */
  usage: Map<number, Usage>;
  /** Added to the kind of each move and review, to tell one table from another. */
  table: string;
  /** How far ahead the Worker's clock is set. */
  aheadMs: number;
  /** Waits until what was set off has ended, so that it is not charged to what comes next. */
  quiet(): Promise<void>;
  /** Runs the cron, and waits for the end of the sweep that it starts. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

/** These are started several at once. Held to one at a time, each is timed alone. */
const TAKES_TURNS = /^courier: the alarm/;

/**
 * Runs the Worker so that each invocation reports its start and end. All of workerd's CPU between two such marks is
 * charged to every invocation that ran in between, so figures err on the high side.
 */
export async function startMeter(postgres: Postgres, variables: Record<string, string>): Promise<Meter> {
  let cpuAtMark = 0;
  let marks = 0;
  let turn = Promise.resolve();
  let endTurn = (): void => {};
  let endSweep = (): void => {};

  async function note({ active, starts = "", ends = "" }: Mark, cpuNow: number): Promise<void> {
    for (const { id, kind, subrequests } of active) {
      const known = meter.usage.get(id) ?? {
        kind: /\/(moves|review)$/.test(kind) ? `${kind}, ${meter.table}` : kind,
        cpuMs: 0,
      };
      meter.usage.set(id, { ...known, cpuMs: known.cpuMs + cpuNow - cpuAtMark, subrequests });
    }
    cpuAtMark = cpuNow;
    marks++;
    if (TAKES_TURNS.test(ends)) endTurn();
    if (!TAKES_TURNS.test(starts)) return;
    const earlier = turn;
    let end = (): void => {};
    turn = new Promise((resolve) => {
      end = resolve;
    });
    await earlier;
    endTurn = end;
  }

  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    await note(JSON.parse(body), cpuMs(meter.worker.pid));
    response.end(String(meter.aheadMs));
  });
  const METER_URL = `http://127.0.0.1:${await listen(server, "127.0.0.1", 0)}/`;
  const gateway = await startGateway(postgres);
  const script = inPackage(".wrangler/bench/metered-worker.js");
  await build({
    entryPoints: [inPackage("bench/service/metered-worker.ts")],
    outfile: script,
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd"],
    external: ["node:async_hooks", "cloudflare:workers"],
  });
  const deployment = readDeployment();
  deployment.compatibility_flags.push("nodejs_als");
  const meter: Meter = {
    worker: await startWorker({
      script,
      deployment,
      variables: { ...variables, METER_URL, DATABASE_URL: gateway.url },
      readLog: (input) => createInterface({ input }).on("line", (line) => line.includes('"cron"') && endSweep()),
    }),
    usage: new Map(),
    table: "",
    aheadMs: 0,
    async quiet(): Promise<void> {
      for (let seen = -1; seen !== marks; await sleep(5)) seen = marks;
    },
    async sweep(): Promise<void> {
      const ended = new Promise<void>((resolve) => {
        endSweep = resolve;
      });
      await Promise.all([meter.worker.runCron(), ended]);
      await meter.quiet();
    },
    async close(): Promise<void> {
      for (const close of [meter.worker.close, gateway.close, () => shutDown(server)]) await close();
    },
  };
  return meter;
}
