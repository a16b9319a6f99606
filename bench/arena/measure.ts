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

/** Wilson's 95% interval for a share. */
export function interval(hits: number, trials: number): [low: number, high: number] {
  const z = 1.96;
  const centre = hits + z ** 2 / 2;
  const reach = z * Math.sqrt((hits * (trials - hits)) / trials + z ** 2 / 4);
  return [Math.max(0, (centre - reach) / (trials + z ** 2)), Math.min(1, (centre + reach) / (trials + z ** 2))];
}
