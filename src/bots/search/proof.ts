import type { Option } from "../policy/options.ts";
import { lowestRank, withoutLowest } from "../sim/bits.ts";
import { Game } from "../sim/game.ts";
import { FLIP, PICKUP, playStep, type Step } from "../sim/steps.ts";
import { shareOfWin } from "./share.ts";

const DEEPEST = 24;

/** The work of trying one step, in moves: it copies the game too. */
const STEP_WORK = 2;

/** True once the only unseen cards are face down. */
export const isOpen = ({ stockCount, players }: Game): boolean =>
  stockCount === 0 && players.every(({ hand, seen }, index) => index === 0 || seen.size === hand.size);

/** Solves an open ending exactly: looks for a win that holds against every reply and every flip. */
export class Proof {
  work = 0;
  private readonly known: Game;
  private readonly mostWork: number;
  /** One for each depth. */
  private readonly games: Game[] = [];

  constructor(known: Game, mostWork: number) {
    this.known = known;
    this.mostWork = mostWork;
  }

  /** The quickest sure win, if one is found before the work runs out. */
  sureWin(options: readonly Option[]): Option | undefined {
    for (let depth = 0; depth <= DEEPEST && this.work < this.mostWork; depth++) {
      this.games.push(new Game(this.known.book, this.known.players.length));
      const winner = options.find(({ step }) => this.winsAfter(this.known, step, depth));
      if (winner) return winner;
    }
    return undefined;
  }

  /** Whether the first player surely wins within `depth` moves of the step. */
  private winsAfter(before: Game, step: Step, depth: number): boolean {
    const game = this.games[depth];
    if (!game || this.work >= this.mostWork) return false;
    this.work += STEP_WORK;
    game.copy(before);
    game.take(step);
    if (game.isOver) return shareOfWin(game, game.player(0)) === 1;
    if (depth === 0) return false;
    return game.mover.active.size === 0 ? this.winsAnyFlip(game, depth - 1) : this.winsChoice(game, depth - 1);
  }

  private winsAnyFlip(game: Game, depth: number): boolean {
    for (let rest = game.book.deck.ranks; rest !== 0; rest = withoutLowest(rest)) {
      const rank = lowestRank(rest);
      if (game.unseenCount(rank) === 0) continue;
      game.mover.faceDown = rank;
      if (!this.winsAfter(game, FLIP, depth)) return false;
    }
    return true;
  }

  /** One winning step settles it on the first player's turn, and one escape on anyone else's. */
  private winsChoice(game: Game, depth: number): boolean {
    const { mover, book } = game;
    const isMine = mover === game.player(0);
    const cards = mover.active;
    const options = cards.ranks & game.playable;
    for (let rest = options; rest !== 0; rest = withoutLowest(rest)) {
      for (let count = cards.count(lowestRank(rest)); count > 0; count--) {
        if (this.winsAfter(game, playStep(lowestRank(rest), count), depth) === isMine) return isMine;
      }
    }
    if (game.pile.size === 0 || (options !== 0 && !book.rules.voluntaryPickup)) return !isMine;
    if (cards === mover.hand || !book.rules.pickupTakesFaceUp) return this.winsAfter(game, PICKUP, depth);
    for (let rest = cards.ranks; rest !== 0; rest = withoutLowest(rest)) {
      if (this.winsAfter(game, lowestRank(rest), depth) === isMine) return isMine;
    }
    return !isMine;
  }
}
