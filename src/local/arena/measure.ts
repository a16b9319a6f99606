import { createHistogram } from "node:perf_hooks";

/** The CPU time of the whole process, compiler and garbage collector included. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export interface Spread {
  readonly mean: number;
  readonly median: number;
  readonly p99: number;
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const percentile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { mean: sum(values) / Math.max(1, values.length), median: percentile(0.5), p99: percentile(0.99) };
}

/** The spread of any number of times, to three figures, in constant memory. */
export class Timings {
  private readonly nanoseconds = createHistogram();

  add(ms: number): void {
    this.nanoseconds.record(Math.max(1, Math.round(1e6 * ms)));
  }

  get spread(): Spread {
    const { nanoseconds } = this;
    const mean = nanoseconds.count > 0 ? nanoseconds.mean : 0;
    return { mean: mean / 1e6, median: nanoseconds.percentile(50) / 1e6, p99: nanoseconds.percentile(99) / 1e6 };
  }
}

/** Wilson's 95% interval for a share. */
export function interval(hits: number, trials: number): [low: number, high: number] {
  const z = 1.96;
  const centre = hits + z ** 2 / 2;
  const reach = z * Math.sqrt((hits * (trials - hits)) / trials + z ** 2 / 4);
  return [Math.max(0, (centre - reach) / (trials + z ** 2)), Math.min(1, (centre + reach) / (trials + z ** 2))];
}
