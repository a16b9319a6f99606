import type { RankMask } from "../../engine/pile.ts";
import { TABLE_CARDS } from "../../engine/rules.ts";
import { any, has, larger, lowestRank, over, withoutLowest } from "../sim/bits.ts";
import { type Cards, RANK_SLOTS } from "../sim/cards.ts";
import type { Game } from "../sim/game.ts";
import { arrangementsOf } from "../sim/setup.ts";
import { arrangedRank, countPlayed, playStep, rankPlayed, type Step } from "../sim/steps.ts";
import { forcedStep } from "./habit.ts";
import { FACE_UP, KEEP, PILES, pileOf, REPLY, SHAPE, SPEND, stageOf, threatOf } from "./situations.ts";

/** A lead of this many points makes a choice e times as likely in tuning. */
export const POINTS = 16;

const completesRun = ({ run, topRank, book }: Game, rank: number, copies: number): number =>
  over(copies + (run & (any(rank ^ topRank) - 1)), book.burnRun - 1);

/**
 * Picks a rank by adding up its worth in a few situations, then whether to play one copy or all.
 * It reads only the mover's own cards and what the next player has shown, so it plays fair in a guessed deal too.
 */
export class Policy {
  declare private readonly worths: Int16Array;
  private readonly scores = new Int32Array(RANK_SLOTS);

  constructor(worths: Int16Array) {
    this.worths = worths;
  }

  step(game: Game): Step {
    const cards = game.mover.active;
    const options = cards.ranks & game.playable;
    if (options === 0) return forcedStep(game);
    const rank = withoutLowest(options) === 0 ? lowestRank(options) : this.bestRank(game, cards, options);
    const copies = cards.count(rank);
    return playStep(rank, copies > 1 && this.scoreKeeping(game, cards, rank) > 0 ? 1 : copies);
  }

  /** Leaves each option's score for `scoreOf`. */
  bestRank(game: Game, cards: Cards, options: RankMask): number {
    const { book, playable } = game;
    const rival = game.after(game.mover);
    const shown = rival.hand.size > 0 ? rival.seen.ranks : rival.faceUp.ranks;
    const unseen = rival.hand.size > 0 ? Math.min(3, rival.hand.size - rival.seen.size) : over(1, rival.faceUp.size);
    const tame = cards.ranks & ~book.wild;
    const second = withoutLowest(tame);
    const third = withoutLowest(second);
    const tameCount = any(second) + any(third) + any(withoutLowest(third));
    const lowest = lowestRank(options & tame);
    const stage = stageOf(game);
    const shapeRow = SHAPE + stage * 12;
    const replyRow = REPLY + (threatOf(game, rival) * PILES + pileOf(game)) * 7;
    const spendRow = SPEND + stage * 32 + tameCount * 8 + any(cards.ranks & book.wild) * 4;

    let best = -1 << 24;
    for (let rest = options; rest !== 0; rest = withoutLowest(rest)) {
      const rank = lowestRank(rest);
      const copies = cards.count(rank);
      const burns = completesRun(game, rank, copies);
      const replies = book.playableAfter(rank, playable) & shown;
      const reply = larger(larger(unseen, (any(replies) << 2) + any(replies & ~book.wild)), burns * 6);
      const score =
        this.worth(shapeRow + ((over(copies, 1) + over(copies, 2)) << 2) + (has(shown, rank) << 1) + burns, rank) +
        this.worth(replyRow + reply, rank) +
        this.worth(spendRow + (over(rank, lowest) << 1) + any(tame >> (rank + 1)), rank);
      this.scores[rank] = score;
      best = larger(best, (score << 4) | rank);
    }
    return rankPlayed(best);
  }

  scoreOf(rank: number): number {
    return this.scores[rank] ?? 0;
  }

  /** After `bestRank`. Playing some copies but not all counts as the worse of playing one and playing all. */
  scorePlay(game: Game, cards: Cards, step: Step): number {
    const rank = rankPlayed(step);
    const count = countPlayed(step);
    const copies = cards.count(rank);
    const keeping = copies > 1 ? this.scoreKeeping(game, cards, rank) : 0;
    return this.scoreOf(rank) + Math.min(0, count < copies ? keeping : 0, count > 1 ? -keeping : 0);
  }

  /** How much better it is to play one copy than all of them. */
  scoreKeeping(game: Game, cards: Cards, rank: number): number {
    const copies = cards.count(rank);
    const shape = over(copies, 2) * 4 + completesRun(game, rank, copies) * 2 + over(cards.size, copies);
    return this.worth(KEEP + stageOf(game) * 8 + shape, rank);
  }

  arrangement(cards: Cards): Step {
    return arrangementsOf(cards).reduce((best, step) =>
      this.scoreArrangement(cards, step) > this.scoreArrangement(cards, best) ? step : best,
    );
  }

  scoreArrangement(cards: Cards, step: Step): number {
    let score = 0;
    for (let index = 0, laid = 0; index < TABLE_CARDS; index++) {
      const rank = arrangedRank(step, index);
      laid = index > 0 && rank === arrangedRank(step, index - 1) ? laid + 1 : 0;
      score += this.worth(FACE_UP + laid * 2 + over(cards.count(rank), laid + 1), rank);
    }
    return score;
  }

  /** Tuning overrides this to learn which worths a score was made of. */
  protected worth(situation: number, rank: number): number {
    return this.worths[(situation << 4) | rank] ?? 0;
  }
}
