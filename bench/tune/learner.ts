import type { Dice } from "../../src/bots/dice.ts";
import { forcedStep } from "../../src/bots/policy/habit.ts";
import { POINTS, Policy } from "../../src/bots/policy/policy.ts";
import { lowestRank, withoutLowest } from "../../src/bots/sim/bits.ts";
import { RANK_SLOTS } from "../../src/bots/sim/cards.ts";
import type { Game } from "../../src/bots/sim/game.ts";
import type { Player } from "../../src/bots/sim/player.ts";
import { arrangementsOf } from "../../src/bots/sim/setup.ts";
import { playStep, type Step } from "../../src/bots/sim/steps.ts";

/** What a choice's entropy is worth in wins. It keeps scores in proportion to the wins that they stand for. */
const CURIOSITY = 0.002;

const MOST_OPTIONS = 120;

/** Plays one seat by softmax over the policy's scores, and keeps the policy gradient of what it chose. */
export class Learner extends Policy {
  private readonly dice: Dice;
  private readonly gradient: Float64Array;
  private readonly chances = new Float64Array(MOST_OPTIONS);
  private readonly optionScores = new Float64Array(MOST_OPTIONS);
  /** The worths read in this game, and for each how raising it would favour the choice made. */
  private readonly read: number[] = [];
  private readonly slopes: number[] = [];

  constructor(worths: Int16Array, gradient: Float64Array, dice: Dice) {
    super(worths);
    this.gradient = gradient;
    this.dice = dice;
  }

  tryArrangement({ hand }: Player): Step {
    const steps = arrangementsOf(hand);
    this.optionScores.set(steps.map((step) => this.scoreArrangement(hand, step)));
    return steps[this.choose(steps.length)] ?? 0;
  }

  tryStep(game: Game): Step {
    const cards = game.mover.active;
    let options = cards.ranks & game.playable;
    if (options === 0) return forcedStep(game);
    if (withoutLowest(options) !== 0) {
      this.bestRank(game, cards, options);
      let count = 0;
      for (let rest = options; rest !== 0; rest = withoutLowest(rest)) {
        this.optionScores[count++] = this.scoreOf(lowestRank(rest));
      }
      for (let passed = this.choose(count); passed > 0; passed--) options = withoutLowest(options);
    }
    const rank = lowestRank(options);
    if (cards.count(rank) === 1) return playStep(rank, 1);
    this.optionScores[0] = this.scoreKeeping(game, cards, rank);
    this.optionScores[1] = 0;
    return playStep(rank, this.choose(2) === 0 ? 1 : cards.count(rank));
  }

  /** Ends a game that went `advantage` better than usual. */
  learn(advantage: number): void {
    this.read.forEach((at, index) => {
      this.addGradient(at, advantage * (this.slopes[index] ?? 0));
    });
    this.read.length = 0;
    this.slopes.length = 0;
  }

  protected override worth(situation: number, rank: number): number {
    this.read.push(situation * RANK_SLOTS + rank);
    return super.worth(situation, rank);
  }

  private addGradient(at: number, amount: number): void {
    this.gradient[at] = (this.gradient[at] ?? 0) + amount;
  }

  /** Draws one of the first `count` option scores. The worths read since the last choice belong to them in order. */
  private choose(count: number): number {
    const { chances, optionScores, read, slopes } = this;
    let total = 0;
    let meanScore = 0;
    for (let option = 0; option < count; option++) {
      const odds = Math.exp((optionScores[option] ?? 0) / POINTS);
      chances[option] = odds;
      total += odds;
      meanScore += odds * (optionScores[option] ?? 0);
    }
    meanScore /= total;

    let chosen = 0;
    for (let roll = this.dice.fraction() * total; chosen < count - 1; chosen++) {
      roll -= chances[chosen] ?? 0;
      if (roll < 0) break;
    }

    const first = slopes.length;
    const each = Math.ceil((read.length - first) / count);
    for (let index = first; index < read.length; index++) {
      const option = Math.floor((index - first) / each);
      const chance = (chances[option] ?? 0) / total;
      slopes.push(Number(option === chosen) - chance);
      this.addGradient(read[index] ?? 0, (CURIOSITY * chance * (meanScore - (optionScores[option] ?? 0))) / POINTS);
    }
    return chosen;
  }
}
