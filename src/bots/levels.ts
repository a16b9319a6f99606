import type { Move, View } from "../engine/index.ts";
import { legalMoveAt } from "./baselines.ts";
import type { Budget } from "./budget.ts";
import { type Dice, diceFor } from "./dice.ts";
import type { Sight } from "./memory.ts";
import { drawMove, optionsAt } from "./policy/options.ts";
import { positionOf } from "./position.ts";
import { searchDeep, searchFlat } from "./search/search.ts";

export const LEVELS = ["easy", "normal", "hard", "expert"] as const;

export type Level = (typeof LEVELS)[number];

/** How far a level strays from the policy's favourite. Even a little keeps a game out of circles. */
const WHIM = { easy: 7.3, normal: 1 };

/** With less work than this, playouts tell less than the policy does. */
const LEAST_WORK = 1000;

/** Searching bots can hold each other off for ever, so in a game this long they leave some moves to the policy. */
const RESTLESS = { movesEach: 100, chance: 0.25 };

const isRestless = ({ moveCount, seats }: View, dice: Dice): boolean =>
  moveCount > RESTLESS.movesEach * seats.length && dice.fraction() < RESTLESS.chance;

/** The same arguments always give the same move. Search is paid for out of `budget`. */
export function decide(level: Level, sight: Sight, seed: number, budget: Budget): Move {
  const first = legalMoveAt(sight, 0);
  if (sight.view.legalMoves.length === 1 || first.type === "flip") return first;
  const position = positionOf(sight);
  const options = optionsAt(position);
  const dice = diceFor(sight, seed);
  if (level === "easy" || level === "normal") return drawMove(options, WHIM[level], dice) ?? first;

  // Leaves some for the other seats and for extra goes.
  const allowance = budget[level] / (position.game.players.length - 0.5);
  if (allowance < LEAST_WORK || isRestless(sight.view, dice)) return drawMove(options, WHIM.normal, dice) ?? first;
  const { best, work } = (level === "hard" ? searchFlat : searchDeep)(position, options, allowance, dice);
  budget[level] -= work;
  return best?.move ?? first;
}
