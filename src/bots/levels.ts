import type { Move } from "../engine/index.ts";
import { legalMoveAt } from "./baselines.ts";
import type { Budget } from "./budget.ts";
import { diceFor } from "./dice.ts";
import type { Sight } from "./memory.ts";
import { drawMove, optionsAt } from "./policy/options.ts";
import { positionOf } from "./position.ts";
import { Playouts } from "./search/playouts.ts";
import { race } from "./search/race.ts";
import { Tree } from "./search/tree.ts";

export const LEVELS = ["easy", "normal", "hard", "expert"] as const;

export type Level = (typeof LEVELS)[number];

/** How far a level strays from the policy's favourite. Even a little keeps a game out of circles. */
export const WHIM = { easy: 8, normal: 1 };

/** With less work than this, playouts tell less than the policy does. */
const LEAST_WORK = 1000;

/** The same arguments always give the same move. Search is paid for out of `budget`. */
export function decide(level: Level, sight: Sight, seed: number, budget: Budget): Move {
  const first = legalMoveAt(sight, 0);
  if (sight.view.legalMoves.length === 1 || first.type === "flip") return first;
  const position = positionOf(sight);
  const options = optionsAt(position);
  const dice = diceFor(sight, seed);
  if (level === "easy" || level === "normal") return drawMove(options, WHIM[level], dice);

  // Leaves some for the other seats and for extra goes.
  let work = budget[level] / (position.game.players.length - 0.5);
  if (work < LEAST_WORK) return drawMove(options, WHIM.normal, dice);
  if (level === "expert" && sight.view.stockCount > 6) work /= 4;
  const tree = level === "expert" && sight.view.stockCount === 0 ? new Tree(position.policy) : undefined;
  const playouts = new Playouts(position, dice, tree);
  const [best] = race(options, playouts, work);
  budget[level] -= playouts.work + 100;
  return best?.option.move ?? first;
}
