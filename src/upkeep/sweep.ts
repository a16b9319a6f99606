import { SETTLED_PER_SWEEP } from "../model/limits.ts";
import { diagnose } from "../platform/failures.ts";
import type { Chore, Feature } from "../platform/feature.ts";
import { restoreObjects } from "../platform/feature.ts";
import { log } from "../platform/log.ts";
import type { Services } from "../platform/services.ts";
import { openServices } from "../platform/services.ts";
import type { Env } from "../platform/settings.ts";
import type { UpkeepRunner } from "./runner.ts";
import { claimDueGames } from "./sql.ts";

declare global {
  namespace Cloudflare {
    interface Env {
      UPKEEP: DurableObjectNamespace<UpkeepRunner>;
    }
  }
}

/** A piece of the cron's work. Each is safe to repeat. */
export type Unit = { chore: string } | { gameId: string };

export interface UnitResult {
  count: number;
  cause?: string;
}

interface SweepReport {
  settled: number;
  failures: (Unit & { cause: string })[];
  /** The batches ran out before the work did. */
  backlog: boolean;
}

export const choresOf = (features: readonly Feature[]): Map<string, Chore> =>
  new Map(features.flatMap(({ chores = {} }) => Object.entries(chores)));

const runUnit = ({ UPKEEP }: Env, unit: Unit): Promise<UnitResult> =>
  UPKEEP.getByName("upkeep")
    .run(unit)
    .catch(() => ({ count: 0, cause: "The Upkeep object did not answer" }));

/** How often in a batch a chore is run again while it finds work. */
const UNITS_PER_CHORE = 2;

/**
 * The cron's work: the chores, and games that nobody has touched since they fell due. Each unit is a call to
 * `Upkeep`, so that none can fail or use up the CPU for another.
 */
async function sweep({ db, env, features }: Services): Promise<SweepReport> {
  const batches = Math.max(1, Number(env.SHED_SWEEP_BATCHES) || 1);
  const report: SweepReport = { settled: 0, failures: [], backlog: false };
  const counts: Record<string, number> = {};

  async function countOf(unit: Unit): Promise<number> {
    const { count, cause } = await runUnit(env, unit);
    if (cause) report.failures.push({ ...unit, cause });
    return count;
  }

  async function doChore(chore: string): Promise<void> {
    for (let units = 0; units < batches * UNITS_PER_CHORE; units++) {
      const count = await countOf({ chore });
      counts[chore] = (counts[chore] ?? 0) + count;
      if (count === 0) return;
    }
    report.backlog = true;
  }

  async function settleDueGames(): Promise<void> {
    const now = Date.now();
    const tried = new Set<string>();
    for (let batch = 0; batch < batches; batch++) {
      const gameIds = (await claimDueGames(db, now, SETTLED_PER_SWEEP)).filter((id) => !tried.has(id));
      for (const gameId of gameIds) {
        tried.add(gameId);
        const count = await countOf({ gameId });
        report.settled += count;
      }
      if (gameIds.length < SETTLED_PER_SWEEP) return;
    }
    report.backlog = true;
  }

  const [games] = await Promise.allSettled([settleDueGames(), ...Array.from(choresOf(features).keys(), doChore)]);
  if (games.status === "rejected") throw games.reason;
  return { ...report, ...counts };
}

export async function runCron(env: Env, context: ExecutionContext, features: readonly Feature[]): Promise<void> {
  try {
    const services = openServices(env, context, features);
    restoreObjects(services);
    log({ cron: "sweep", ...(await sweep(services)) });
  } catch (error) {
    const { cause } = diagnose(error);
    log({ cron: "sweep", cause });
    // A new error, so that the run counts as failed without the platform logging what the first one may quote.
    throw new Error(`The sweep failed: ${cause}`);
  }
}
