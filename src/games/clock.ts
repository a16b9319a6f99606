import { Problem } from "../model/problem.ts";
import type { Database } from "../platform/database.ts";
import { diagnose } from "../platform/failures.ts";
import type { Feature } from "../platform/feature.ts";
import { log } from "../platform/log.ts";
import { openServices } from "../platform/services.ts";
import { Timer } from "../platform/timer.ts";
import { listNextDue } from "./clock.sql.ts";
import { CLOCK_HORIZON, clockOf } from "./clock-client.ts";
import { UnknownFormat } from "./format.ts";
import { settleGame } from "./settle.ts";

const SETTLED_AT_ONCE = 20;

/** Settles each game as it falls due: a clock that runs out, an expiry, or bots with moves left to make. */
export abstract class GameClock extends Timer {
  protected abstract readonly features: readonly Feature[];

  protected readonly name = "clock";

  /** Games that could not be settled. They are passed over until the rest are done, so that none holds those up. */
  private stuck: string[] = [];

  /** `later` if the database is away for now, and `stuck` if trying again would not help. */
  async settle(gameId: string): Promise<"settled" | "later" | "stuck"> {
    try {
      await settleGame(openServices(this.env, this.ctx, this.features), gameId);
      return "settled";
    } catch (error) {
      const { problem, cause } = diagnose(error);
      log({ alarm: this.name, gameId, cause });
      return problem.code === "unavailable" && !(error instanceof UnknownFormat) ? "later" : "stuck";
    }
  }

  protected async run(db: Database): Promise<number | null> {
    const next = await listNextDue(db, Date.now() + CLOCK_HORIZON, this.stuck, SETTLED_AT_ONCE);
    const due = next.filter(({ dueAt }) => dueAt <= Date.now()).map(({ id }) => id);
    if (due.length === 0) {
      this.stuck = [];
      return next[0]?.dueAt ?? null;
    }
    // A call for each game, so that each has its own allowance of subrequests.
    const replies = await Promise.all(due.map((gameId) => clockOf(this.env)?.settle(gameId)));
    this.stuck.push(...due.filter((_, index) => replies[index] === "stuck"));
    if (replies.every((reply) => reply === "later")) throw new Problem("unavailable", "No game could be settled");
    return Date.now();
  }
}
