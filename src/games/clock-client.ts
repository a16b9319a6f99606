import type { Services } from "../platform/services.ts";
import { inBackground } from "../platform/services.ts";
import type { Env } from "../platform/settings.ts";
import type { GameClock } from "./clock.ts";

declare global {
  namespace Cloudflare {
    interface Env {
      /** Without it, a game that falls due waits for the cron or for someone to look at it. */
      CLOCK?: DurableObjectNamespace<GameClock>;
    }
  }
}

/** The clock has no alarm for a game that is further off. The hourly cron brings it within reach, and may miss a run. */
export const CLOCK_HORIZON = 3 * 3_600_000;

export const clockOf = ({ CLOCK }: Env): DurableObjectStub<GameClock> | undefined => CLOCK?.getByName("only");

export function wakeClock(services: Services, at: number | null): void {
  if (at !== null && at < Date.now() + CLOCK_HORIZON) inBackground(services, "clock", clockOf(services.env)?.wake(at));
}
