import { Dice } from "../../src/bots/dice.ts";
import { POINTS } from "../../src/bots/policy/policy.ts";
import { SITUATION_COUNT } from "../../src/bots/policy/situations.ts";
import { TRAITS, traitsOf, worthsFor } from "../../src/bots/policy/traits.ts";
import { RANK_SLOTS } from "../../src/bots/sim/cards.ts";
import { RANKS } from "../../src/engine/index.ts";
import { selfPlay } from "./self-play.ts";
import { settingsOfRound } from "./settings.ts";

const GAMES_A_TABLE = 250;
const FIRST_RATE = 0.06 * POINTS;

export type TunedWeights = Record<string, number[]>;

const zeros = (): TunedWeights =>
  Object.fromEntries(TRAITS.map((trait) => [trait, new Array<number>(SITUATION_COUNT).fill(0)]));

/** Replaces each number with `change` of it and the number in the same place in `other`. */
function update(weights: TunedWeights, other: TunedWeights, change: (value: number, other: number) => number): void {
  for (const [trait, row] of Object.entries(weights)) {
    weights[trait] = row.map((value, situation) => change(value, other[trait]?.[situation] ?? 0));
  }
}

function playRound(weights: TunedWeights, dice: Dice): TunedWeights {
  const gradient = zeros();
  for (const setting of settingsOfRound(dice)) {
    const byRank = selfPlay(setting, worthsFor(setting.rules, weights), GAMES_A_TABLE, dice);
    for (let rank = 0; rank < RANKS.length; rank++) {
      for (const [trait, amount] of traitsOf(setting.rules, rank)) {
        gradient[trait]?.forEach((sum, situation, row) => {
          row[situation] = sum + amount * (byRank[situation * RANK_SLOTS + rank] ?? 0);
        });
      }
    }
  }
  return gradient;
}

/** Climbs the policy gradient from all zeros, with RMSProp steps that shrink to nothing. */
export function tune(rounds: number, seed: number, onRound: (round: number) => void): TunedWeights {
  const dice = new Dice(seed);
  const weights = zeros();
  const meanSquares = zeros();
  for (let round = 1; round <= rounds; round++) {
    const slopes = playRound(weights, dice);
    const memory = Math.min(round, 100);
    update(meanSquares, slopes, (mean, slope) => mean + (slope ** 2 - mean) / memory);
    // The constant keeps a situation that is seldom met from drifting on noise.
    update(slopes, meanSquares, (slope, mean) => slope / (Math.sqrt(mean) + 0.5));
    const rate = FIRST_RATE * Math.min(1, (1.5 * (rounds - round + 1)) / rounds);
    update(weights, slopes, (weight, slope) => weight + rate * slope);
    onRound(round);
  }
  update(weights, weights, (weight) => Math.round(weight) | 0);
  return weights;
}
