import { lowestRank } from "../sim/bits.ts";
import type { Game } from "../sim/game.ts";
import { FLIP, PICKUP, playStep, type Step } from "../sim/steps.ts";

/** What is left to a mover with no card to play. */
export function forcedStep({ mover, book }: Game): Step {
  if (mover.hand.size > 0) return PICKUP;
  const { ranks } = mover.faceUp;
  if (ranks === 0) return FLIP;
  return book.rules.pickupTakesFaceUp ? lowestRank(ranks & ~book.wild || ranks) : PICKUP;
}

/** The beginner's habit: every copy of the lowest card that goes, and a wild card only when nothing else does. */
export function habitStep(game: Game): Step {
  const cards = game.mover.active;
  const options = cards.ranks & game.playable;
  if (options === 0) return forcedStep(game);
  const tame = options & ~game.book.wild;
  return tame === 0 ? playStep(lowestRank(options), 1) : playStep(lowestRank(tame), cards.count(lowestRank(tame)));
}
