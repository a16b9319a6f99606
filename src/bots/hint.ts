import type { Move } from "../engine/index.ts";
import { makeBudget } from "./budget.ts";
import { diceFor } from "./dice.ts";
import type { Sight } from "./memory.ts";
import { optionsAt } from "./policy/options.ts";
import { positionOf } from "./position.ts";
import { Playouts } from "./search/playouts.ts";
import { byCredit, creditOf, MOST_RUNNERS, POLICY_PLAYOUTS, runLap, runnersOf } from "./search/race.ts";

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Every legal move, best first, with the chance of being the next player to go out after it. */
export function hint(sight: Sight): { move: Move; winChance: number }[] {
  if (sight.view.legalMoves.length === 0) return [];
  const position = positionOf(sight);
  const runners = runnersOf(optionsAt(position));
  const tried = runners.slice(0, MOST_RUNNERS);
  const guesses = runLap(tried, new Playouts(position, diceFor(sight, 0)), makeBudget().hard);
  const wins = tried.map((runner) => runner.wins);
  for (const untried of runners.slice(MOST_RUNNERS)) untried.wins = Math.min(...wins);

  // Each chance is drawn towards the mean, or the luckiest move would look better than it is.
  const meanChance = mean(wins) / guesses;
  const meanCredit = mean(tried.map(creditOf));
  return runners.sort(byCredit).map((runner) => {
    const chance = meanChance + (creditOf(runner) - meanCredit) / (guesses + POLICY_PLAYOUTS);
    return { move: runner.option.move, winChance: Math.round(100 * Math.max(0, Math.min(1, chance))) / 100 };
  });
}
