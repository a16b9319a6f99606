import { createDatabase } from "../../scripts/scratch-postgres.ts";
import { bareRoute, boardgameIo, CONCURRENCY, type Contender, shedServe, shedWorker } from "./contenders.ts";
import { percentile, type Run, round, sum } from "./load.ts";
import { openStack } from "./stack.ts";
import { cpuMs, residentMb } from "./usage.ts";

const SHED = "Shed";
const BARE = "bare route, two queries";
const BARE_ONE = "bare route, one query";
const BOARDGAME = "boardgame.io on Postgres";

interface Result {
  name: string;
  contender: Contender;
  runs: Run[];
  cpuMs: number;
}

const rate = (runs: readonly Run[], count: (run: Run) => number): number =>
  sum(runs.map(count)) / sum(runs.map((run) => run.seconds));

const sentRate = (runs: readonly Run[]): number => rate(runs, (run) => run.latencies.length);

function report(results: readonly Result[]): void {
  const runsOf = (wanted: string): Run[] => results.find(({ name }) => name === wanted)?.runs ?? [];
  const rows = results.map(({ name, contender, runs, cpuMs }) => {
    const latencies = runs.flatMap((run) => run.latencies);
    const row = {
      "moves sent/s": round(sentRate(runs)),
      "with bots'/s": round(rate(runs, (run) => run.moves)),
      "of bare": round(sentRate(runs) / sentRate(runsOf(BARE)), 2),
      "p50 ms": round(percentile(latencies, 50), 1),
      "p99 ms": round(percentile(latencies, 99), 1),
      "server CPU ms": round(cpuMs / latencies.length, 2),
      "server MB": round(sum(contender.pids.map(residentMb))),
    };
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
  for (const other of [BARE, BARE_ONE, BOARDGAME]) {
    const ratio = (ours: Run[], theirs: Run[]): number => round(sentRate(ours) / sentRate(theirs), 2);
    const byRound = runsOf(SHED).map((run, turn) => ratio([run], runsOf(other).slice(turn, turn + 1)));
    const range = `${Math.min(...byRound)} to ${Math.max(...byRound)} by round`;
    console.log(`${SHED} over ${other}: ${ratio(runsOf(SHED), runsOf(other))} (${range})`);
  }
}

export async function measureThroughput(serverUrl: string, quick: boolean): Promise<void> {
  const [rounds, seconds] = quick ? [1, 0.5] : [5, 3];
  const stack = await openStack(serverUrl);
  const contenders: Record<string, Contender> = {
    [SHED]: await shedWorker(stack, true),
    "Shed, without idempotency keys": await shedWorker(stack, false),
    "shed serve, on Postgres": await shedServe(await createDatabase(serverUrl)),
    "shed serve, embedded Postgres": await shedServe(),
    [BARE]: await bareRoute(stack, "two-queries"),
    [BARE_ONE]: await bareRoute(stack, "one-query"),
    [BOARDGAME]: await boardgameIo(await createDatabase(serverUrl)),
    "boardgame.io, storing nothing": await boardgameIo(),
  };
  const results = Object.entries(contenders).map(
    ([name, contender]): Result => ({ name, contender, runs: [], cpuMs: 0 }),
  );
  for (const { contender } of results) await contender.run(2 * seconds);
  for (let turn = 0; turn < rounds; turn++) {
    for (const result of results) {
      const { pids, run } = result.contender;
      const before = sum(pids.map(cpuMs));
      result.runs.push(await run(seconds));
      result.cpuMs += sum(pids.map(cpuMs)) - before;
    }
  }
  console.log(`Throughput: ${CONCURRENCY} games at once, ${rounds} rounds of ${seconds} s each`);
  report(results);
  for (const { contender } of results) await contender.close();
  await stack.close();
}
