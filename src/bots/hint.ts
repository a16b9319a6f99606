import type { Move } from "../engine/index.ts";
import { makeBudget } from "./budget.ts";
import { diceFor } from "./dice.ts";
import type { Sight } from "./memory.ts";
import { optionsAt } from "./policy/options.ts";
import { positionOf } from "./position.ts";
import { Playouts } from "./search/playouts.ts";
import { race } from "./search/race.ts";

/** Every legal move, best first, with the chance of being the next player to go out after it. */
export function hint(sight: Sight): { move: Move; winChance: number }[] {
  if (sight.view.legalMoves.length === 0) return [];
  const position = positionOf(sight);
  return race(optionsAt(position), new Playouts(position, diceFor(sight, 0)), makeBudget().hard, 1000).map(
    ({ option, winChance }) => ({ move: option.move, winChance }),
  );
}
