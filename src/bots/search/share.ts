import type { Game } from "../sim/game.ts";
import type { Player } from "../sim/player.ts";

/** A game that goes round in circles counts for less than a fair share, so that only a lost one is worth stalling. */
const CIRCLE_SHARE = 0.6;

/** 1 for the player who went out. At the move limit it is shared by those with the fewest cards. */
export function shareOfWin({ players, isOver }: Game, player: Player): number {
  if (!isOver) return CIRCLE_SHARE / players.length;
  let tied = 0;
  for (const other of players) {
    if (other.cardCount < player.cardCount) return 0;
    if (other.cardCount === player.cardCount) tied++;
  }
  return 1 / tied;
}
