import { over } from "../sim/bits.ts";
import type { Game } from "../sim/game.ts";
import type { Player } from "../sim/player.ts";

export const STAGES = 8;
const THREATS = 7;
export const PILES = 4;

/** How far the mover has got: by the stock and a swollen hand while there is a stock, then by the size of the hand. */
export function stageOf({ mover, stockCount, book }: Game): number {
  const held = mover.hand.size;
  if (stockCount > 0) return 2 * over(stockCount, 8) + over(held, book.handSize);
  return 4 + over(held, 0) + over(held, 3) + over(held, 6);
}

/** How near the next player is to going out. */
export function threatOf({ stockCount, book }: Game, rival: Player): number {
  const held = rival.hand.size;
  if (stockCount > 0) return over(held, book.handSize + 1);
  return held > 0 ? 2 + over(held, 3) : 4 + over(4, rival.cardCount) + over(2, rival.cardCount);
}

export const pileOf = ({ pile }: Game): number => over(pile.size, 0) + over(pile.size, 2) + over(pile.size, 5);

// The policy's tables lie end to end. Each constant is where one starts, and the sizes after it are its dimensions.

/** Stage; copies held (1, 2, more); the rival shows this rank; it completes a run. */
export const SHAPE = 0;
/** Threat; pile; the rival's reply (none shown with 0 to 3 unseen cards, only a wild one, a tame one, a run burns). */
export const REPLY = SHAPE + STAGES * 3 * 2 * 2;
/** Stage; tame ranks held (up to 1, 2, 3, more); a wild card is held; a lower card would go; a higher one is held. */
export const SPEND = REPLY + THREATS * PILES * 7;
/** Stage; more than two copies; they complete a run; other cards are held. */
export const KEEP = SPEND + STAGES * 4 * 2 * 2 * 2;
/** Copies already laid face up (0 to 2); more are held. */
export const FACE_UP = KEEP + STAGES * 2 * 2 * 2;

export const SITUATION_COUNT = FACE_UP + 3 * 2;
