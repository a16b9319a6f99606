import type { JSX } from "preact";
import type { Game } from "shed-sdk";
import { useTick } from "../app/hooks.ts";
import { duration } from "../app/words.ts";

const URGENT_SECONDS = 10;

export function Clock({ game: { deadline, turnSeconds } }: { game: Game }): JSX.Element | null {
  useTick(500);
  if (!deadline || !turnSeconds) return null;
  // The bounds hide some of the difference between this device's clock and the server's.
  const left = Math.max(0, Math.min(turnSeconds, Math.ceil((Date.parse(deadline) - Date.now()) / 1000)));
  return (
    <span class={left <= URGENT_SECONDS ? "clock urgent" : "clock"} role="timer" aria-live="off">
      {left >= 3600 ? duration(left) : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
    </span>
  );
}
