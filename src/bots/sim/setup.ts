import { TABLE_CARDS } from "../../engine/rules.ts";
import { lowestRank, withoutLowest } from "./bits.ts";
import { type Cards, NO_RANK } from "./cards.ts";
import type { Game } from "./game.ts";
import type { Player } from "./player.ts";
import { arrangedRank, arrangeStep, type Step } from "./steps.ts";

export function arrangementsOf(cards: Cards): Step[] {
  const steps: Step[] = [];
  for (let lows = cards.ranks; lows !== 0; lows = withoutLowest(lows)) {
    for (let middles = lows; middles !== 0; middles = withoutLowest(middles)) {
      for (let highs = middles; highs !== 0; highs = withoutLowest(highs)) {
        const copies = 1 + Number(lows === middles) + Number(middles === highs);
        if (cards.count(lowestRank(middles)) < copies) continue;
        steps.push(arrangeStep(lowestRank(lows), lowestRank(middles), lowestRank(highs)));
      }
    }
  }
  return steps;
}

/** A player who has yet to arrange holds all their cards in hand. */
export function arrange({ hand, seen, faceUp }: Player, step: Step): void {
  for (let index = 0; index < TABLE_CARDS; index++) {
    const rank = arrangedRank(step, index);
    hand.remove(rank, 1);
    seen.remove(rank, Math.min(1, seen.count(rank)));
    faceUp.add(rank, 1);
  }
}

const lowestPlainRank = ({ book }: Game, { hand }: Player): number =>
  lowestRank((hand.ranks & book.plain) | (1 << NO_RANK));

/** Until play starts, the mover is the player whom the deal drew to go first. */
export function chooseStarter(game: Game): void {
  if (game.book.rules.starter === "random") return;
  const first = game.mover;
  for (let player = first.next; player !== first; player = player.next) {
    if (lowestPlainRank(game, player) < lowestPlainRank(game, game.mover)) game.mover = player;
  }
}
