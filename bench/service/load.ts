/** Makes one request, and says how long it took and how many moves came of it, the bots' included. */
export type Player = () => Promise<{ ms: number; moves: number }>;

export interface Run {
  seconds: number;
  latencies: number[];
  moves: number;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Each player sends its next request as soon as the last is answered, until the time is up. */
export async function drive(players: readonly Player[], seconds: number): Promise<Run> {
  const run: Run = { seconds: 0, latencies: [], moves: 0 };
  const end = performance.now() + seconds * 1000;
  async function keepPlaying(player: Player): Promise<void> {
    while (performance.now() < end) {
      const { ms, moves } = await player();
      run.latencies.push(ms);
      run.moves += moves;
    }
  }
  run.seconds = (await timed(() => Promise.all(players.map(keepPlaying)))) / 1000;
  return run;
}

export const inParallel = <T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Ten at a time, so that setting up does not overflow the listener's backlog. */
export async function gradually<T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> {
  const made: T[] = [];
  while (made.length < count)
    made.push(...(await inParallel(Math.min(10, count - made.length), (index) => make(made.length + index))));
  return made;
}

/** Medians of requests made one at a time, taking turns so that the machine's moods fall on all alike. */
export async function interleave(samples: number, measures: readonly (() => Promise<number>)[]): Promise<number[]> {
  const taken = measures.map((): number[] => []);
  for (let sample = 0; sample < samples; sample++) {
    for (const [index, measure] of measures.entries()) taken[index]?.push(await measure());
  }
  return taken.map((values) => percentile(values, 50));
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const percentile = (values: readonly number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor((values.length * rank) / 100))] ?? Number.NaN;

export const round = (value: number, places = 0): number => Number(value.toFixed(places));

/** A delay below nothing counts as 0. */
export const spread = (delays: number[]): string =>
  [50, 99].map((rank) => `p${rank} ${round(Math.max(0, percentile(delays, rank)), 1)} ms`).join(", ");
