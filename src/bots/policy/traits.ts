import { POWERS, RANKS, type Rules } from "../../engine/index.ts";
import { powersOf } from "../../engine/rules.ts";
import { RANK_SLOTS } from "../sim/cards.ts";
import { SITUATION_COUNT } from "./situations.ts";

/** A tame card is a blend of the two heights nearest its own. */
const HEIGHTS = ["lowest", "low", "middle", "high", "highest"].map((height) => `${height}Rank`);

export const TRAITS: readonly string[] = ["card", ...POWERS, ...HEIGHTS];

/** For each trait, its weight in each situation. */
export type Weights = Readonly<Record<string, ArrayLike<number>>>;

/** Describes a rank by its powers and its height, never by its name, so that one set of weights plays any rules. */
export function traitsOf(rules: Rules, rank: number): [trait: string, amount: number][] {
  const powers = powersOf(rules, RANKS[rank] ?? "joker");
  const traits = ["card", ...powers].map((trait): [string, number] => [trait, 1]);
  if (powers.includes("wild")) return traits;
  const height = (rank / RANKS.indexOf("A")) * (HEIGHTS.length - 1);
  HEIGHTS.forEach((trait, index) => {
    const nearness = 1 - Math.abs(height - index);
    if (nearness > 0) traits.push([trait, nearness]);
  });
  return traits;
}

/** Each rank's worth in each situation, under these rules. */
export function worthsFor(rules: Rules, weights: Weights): Int16Array {
  const worths = new Int16Array(SITUATION_COUNT * RANK_SLOTS);
  for (let rank = 0; rank < RANKS.length; rank++) {
    for (const [trait, amount] of traitsOf(rules, rank)) addWeights(worths, rank, weights[trait] ?? [], amount);
  }
  return worths;
}

function addWeights(worths: Int16Array, rank: number, weights: ArrayLike<number>, amount: number): void {
  for (let situation = 0, at = rank; situation < weights.length; situation++, at += RANK_SLOTS) {
    worths[at] = (worths[at] ?? 0) + Math.round(amount * (weights[situation] ?? 0));
  }
}
