import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { freePort } from "../../scripts/scratch-postgres.ts";
import { inPackage } from "../../src/local/paths.ts";
import { bundle } from "./bundle.ts";
import { call, playGame, signUp, soloPlayer } from "./caller.ts";
import { drive, inParallel, type Player, percentile, type Run, round, sum, timed } from "./load.ts";
import { openStack, type Stack, selectText } from "./stack.ts";
import { cpuDuring, residentMb } from "./usage.ts";

const CONCURRENCY = 16;
const ROUNDS = 5;

interface Contender {
  name: string;
  /** The server's. */
  pid: number | undefined;
  run(seconds: number): Promise<Run>;
  close(): Promise<void>;
}

async function shed(stack: Stack, name: string, keyed: boolean): Promise<Contender> {
  const { url, pid, close } = await stack.start();
  await playGame(await signUp(url));
  const players = await inParallel(CONCURRENCY, async () => soloPlayer(await signUp(url, keyed)));
  return { name, pid, close, run: (seconds) => drive(players, seconds) };
}

async function bareRoute(stack: Stack): Promise<Contender> {
  const { url, pid, close } = await stack.start(await bundle("bare-worker"));
  await selectText(stack, "create table bare (id uuid primary key, version int not null, state json)");
  const players = await inParallel(CONCURRENCY, async (): Promise<Player> => {
    const id = await selectText(
      stack,
      "insert into bare select gen_random_uuid(), 0, state from games limit 1 returning id",
    );
    return async () => ({
      ms: await timed(() => call(`${url}/v1/${id}`, {}, { version: 1, move: { type: "pickup" } })),
      moves: 1,
    });
  });
  return { name: "bare route", pid, close, run: (seconds) => drive(players, seconds) };
}

async function boardgameIo(): Promise<Contender> {
  const port = String(await freePort());
  async function start(script: string): Promise<ChildProcess> {
    const env = { ...process.env, NODE_ENV: "production" };
    const child = fork(inPackage(`bench/boardgame-io/${script}`), [port, String(CONCURRENCY)], { env });
    await once(child, "message");
    return child;
  }
  const server = await start("server.ts");
  const players = await start("players.ts");
  return {
    name: "boardgame.io, storing nothing",
    pid: server.pid,
    run(seconds) {
      players.send(seconds);
      return new Promise((resolve) => players.once("message", (run: Run) => resolve(run)));
    },
    async close() {
      for (const child of [players, server]) child.kill();
    },
  };
}

export async function measureThroughput(serverUrl: string, seconds: number): Promise<void> {
  const stack = await openStack(serverUrl);
  const contenders = [await shed(stack, "Shed", true), await shed(stack, "Shed, without idempotency keys", false)];
  const bare = await bareRoute(stack);
  const results: { contender: Contender; runs: Run[]; cpuMs: number }[] = [
    ...contenders,
    bare,
    await boardgameIo(),
  ].map((contender) => ({
    contender,
    runs: [],
    cpuMs: 0,
  }));
  for (const { contender } of results) await contender.run(2 * seconds);
  for (let turn = 0; turn < ROUNDS; turn++) {
    for (const result of results) {
      const { pid, run } = result.contender;
      result.cpuMs += await cpuDuring(pid, async () => result.runs.push(await run(seconds)));
    }
  }

  const rate = (runs: readonly Run[], count: (run: Run) => number): number =>
    sum(runs.map(count)) / sum(runs.map((run) => run.seconds));
  const requestRate = (runs: readonly Run[]): number => rate(runs, (run) => run.latencies.length);
  const bareRate = requestRate(results.find(({ contender }) => contender === bare)?.runs ?? []);
  const rows = results.map(({ contender, runs, cpuMs }) => {
    const latencies = runs.flatMap((run) => run.latencies);
    const row = {
      "moves sent/s": round(requestRate(runs)),
      "with bots'/s": round(rate(runs, (run) => run.moves)),
      "of bare": round(requestRate(runs) / bareRate, 2),
      "p50 ms": round(percentile(latencies, 50), 1),
      "p99 ms": round(percentile(latencies, 99), 1),
      "server CPU ms": round(cpuMs / latencies.length, 2),
      "server MB": round(residentMb(contender.pid)),
    };
    return [contender.name, row];
  });
  console.log(`Throughput: ${CONCURRENCY} games at once, ${ROUNDS} rounds of ${seconds} s each`);
  console.table(Object.fromEntries(rows));
  for (const { contender } of results) await contender.close();
  await stack.close();
}
