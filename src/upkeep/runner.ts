import { DurableObject } from "cloudflare:workers";
import { settleGame } from "../games/settle.ts";
import { diagnose } from "../platform/failures.ts";
import type { Feature } from "../platform/feature.ts";
import { openServices } from "../platform/services.ts";
import type { Unit, UnitResult } from "./sweep.ts";
import { choresOf } from "./sweep.ts";

/** Runs the cron's units. It stores nothing: it is here because each call to it has its own CPU and subrequests. */
export abstract class UpkeepRunner extends DurableObject {
  protected abstract readonly features: readonly Feature[];

  async run(unit: Unit): Promise<UnitResult> {
    try {
      const services = openServices(this.env, this.ctx, this.features);
      if ("gameId" in unit) return { count: Number(await settleGame(services, unit.gameId)) };
      return { count: (await choresOf(this.features).get(unit.chore)?.(services)) ?? 0 };
    } catch (error) {
      return { count: 0, cause: diagnose(error).cause };
    }
  }
}
