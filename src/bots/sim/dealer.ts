import { RANKS } from "../../engine/index.ts";
import type { RankMask } from "../../engine/pile.ts";
import type { Dice } from "../dice.ts";
import { has } from "./bits.ts";
import type { Game } from "./game.ts";

/** Deals the cards that a player has not seen into the places where they could be. */
export class Dealer {
  private readonly known: Game;
  private readonly lacks: readonly (readonly RankMask[])[];
  private readonly dice: Dice;
  private readonly unseen: number[] = [];
  private undealt = 0;

  /** `lacks` has, for each player, the ranks that each unseen card in their hand is thought not to be. */
  constructor(known: Game, lacks: readonly (readonly RankMask[])[], dice: Dice) {
    this.known = known;
    this.lacks = lacks;
    this.dice = dice;
    for (let rank = 0; rank < RANKS.length; rank++) {
      for (let copies = known.unseenCount(rank); copies > 0; copies--) this.unseen.push(rank);
    }
  }

  /** Makes `game` one of the positions that the known one could be. */
  deal(game: Game): void {
    game.copy(this.known);
    this.undealt = this.unseen.length;
    for (let index = 0; index < game.players.length; index++) {
      const { hand } = game.player(index);
      const lacks = this.lacks[index] ?? [];
      hand.size -= lacks.length;
      for (const ranks of lacks) hand.add(this.draw(ranks), 1);
    }
    for (const player of game.players) {
      player.faceDown = 0;
      for (let card = 0; card < player.faceDownCount; card++) player.faceDown = (player.faceDown << 4) | this.draw(0);
    }
    for (let card = 0; card < game.stockCount; card++) game.stock[card] = this.draw(0);
  }

  /** Gives up on `lacks` in the end, since a belief can be wrong or its cards already dealt. */
  private draw(lacks: RankMask): number {
    const { unseen, dice } = this;
    let at = dice.below(this.undealt);
    for (let tries = 0; has(lacks, unseen[at] ?? 0) && tries < 2 * this.undealt; tries++) at = dice.below(this.undealt);
    const rank = unseen[at] ?? 0;
    unseen[at] = unseen[--this.undealt] ?? 0;
    unseen[this.undealt] = rank;
    return rank;
  }
}
