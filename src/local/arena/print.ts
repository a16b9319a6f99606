export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const duration = (ms: number): string => (ms < 0.1 ? `${(1000 * ms).toFixed(1)} µs` : `${ms.toFixed(2)} ms`);

/** The first column is set left and the others right. */
export function columns(rows: readonly (readonly string[])[]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return rows.map((row) => row.map(pad).join("  ")).join("\n");
}

/** On standard error: one changing line in a terminal, and a line for each tenth in a log. */
export function showProgress(done: number, total: number, unit: string): void {
  const steps = process.stderr.isTTY ? 200 : 10;
  if (Math.floor((steps * done) / total) === Math.floor((steps * (done - 1)) / total)) return;
  const line = `${done} of ${total} ${unit}`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ""}`);
  else process.stderr.write(`${line}\n`);
}
