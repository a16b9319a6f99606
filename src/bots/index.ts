import type { Move } from "../engine/index.ts";
import { lowest, random } from "./baselines.ts";
import { diceFor } from "./dice.ts";
import type { Sight } from "./memory.ts";

export { lowest, random } from "./baselines.ts";
export { type Memory, remember, type Sight, startMemory } from "./memory.ts";
export { openTable, playAt, sightAt, type Table } from "./table.ts";

export const LEVELS = ["easy", "normal", "hard", "expert"] as const;

export type Level = (typeof LEVELS)[number];

export interface Budget {
  spent: number;
}

export const makeBudget = (): Budget => ({ spent: 0 });

export function decide(level: Level, sight: Sight, seed: number, budget: Budget): Move {
  budget.spent++;
  const slips = diceFor(sight, seed + 1).fraction() < (level === "easy" ? 0.2 : 0.02);
  return slips ? random(sight, seed) : lowest(sight);
}

export function hint(sight: Sight): { move: Move; winChance: number }[] {
  const { legalMoves, seats } = sight.view;
  const best = legalMoves.length > 0 ? lowest(sight) : undefined;
  return legalMoves
    .toSorted((a, b) => Number(b === best) - Number(a === best))
    .map((move) => ({ move, winChance: 1 / seats.length }));
}
