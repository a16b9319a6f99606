import { listDue, type Position } from "../db/lists.ts";
import { deleteReceipts } from "../db/receipts.ts";
import { type Config, NOBODY, openContext } from "./context.ts";
import { diagnose } from "./health.ts";
import { RECEIPT_LIFE, RECEIPTS_PER_SWEEP, SETTLED_PER_SWEEP } from "./limits.ts";
import { settle } from "./settle.ts";

export interface SweepReport {
  settled: number;
  receiptsExpired: number;
  failures: { gameId: string; cause: string | undefined }[];
  /** The batches ran out before the work did. */
  backlog: boolean;
}

/** The cron's work: games that nobody has touched since they fell due, and old receipts. */
export async function sweep(config: Config): Promise<SweepReport> {
  const context = openContext(config, NOBODY);
  const batches = Math.max(1, Number(config.SHED_SWEEP_BATCHES) || 1);
  const now = Date.now();
  const report: SweepReport = { settled: 0, receiptsExpired: 0, failures: [], backlog: true };
  let after: Position | undefined;
  for (let batch = 0; batch < batches && report.backlog; batch++) {
    const due = await listDue(context.db, now, { after, limit: SETTLED_PER_SWEEP });
    for (const loaded of due) {
      after = [loaded.dueAt ?? now, loaded.game.id];
      try {
        if (await settle(context, loaded)) report.settled++;
      } catch (error) {
        report.failures.push({ gameId: loaded.game.id, cause: diagnose(error).cause });
      }
    }
    const expired = await deleteReceipts(context.db, now - RECEIPT_LIFE, RECEIPTS_PER_SWEEP);
    report.receiptsExpired += expired;
    report.backlog = due.length === SETTLED_PER_SWEEP || expired === RECEIPTS_PER_SWEEP;
  }
  return report;
}
