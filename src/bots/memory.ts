import type { Card, Outcome, View } from "../engine/index.ts";
import { seatAt } from "../engine/state.ts";
import { type Letters, lettersOf } from "./letters.ts";
import { firstReading, type Reading, readingAfter } from "./reading.ts";

/** What anyone who watched the whole game knows beyond the view, as small plain JSON. */
export interface Memory {
  readonly seats: readonly Reading[];
  /** Leaves out the cards of resigned seats. */
  readonly burned: Letters;
}

/** All that a bot is ever given. */
export interface Sight {
  readonly view: View;
  readonly memory: Memory;
}

export const startMemory = (view: View): Memory => ({
  seats: view.seats.map(({ handCount }) => firstReading(handCount)),
  burned: "",
});

/** `before` is the spectator's view of the position in which the move was made. */
export const remember = (memory: Memory, before: View, outcome: Outcome): Memory => ({
  seats: memory.seats.with(outcome.seat, readingAfter(seatAt(memory, outcome.seat), before, outcome)),
  burned: memory.burned + lettersOf(burnedBy(before, outcome)),
});

function burnedBy({ pile }: View, outcome: Outcome): Card[] {
  if (outcome.type === "play" && outcome.burned > 0) return [...pile, ...outcome.cards];
  return outcome.type === "flip" && outcome.burned > 0 ? [...pile, outcome.card] : [];
}
