import type { Option } from "../policy/options.ts";
import type { Playouts } from "./playouts.ts";

export interface Runner {
  readonly option: Option;
  /** The policy's dislike of the option, counted in wins. */
  readonly handicap: number;
  wins: number;
}

export const MOST_RUNNERS = 8;

/** The policy's opinion weighs as much as this many playouts. */
export const POLICY_PLAYOUTS = 100;

/** Too little to drop an option untried: the policy is sometimes sure and wrong. */
const MOST_HANDICAP = 8;

const LAPS = 40;

export const creditOf = ({ wins, handicap }: Runner): number => wins - handicap;

export const byCredit = (a: Runner, b: Runner): number => creditOf(b) - creditOf(a);

/** Best liked first. */
export function runnersOf(options: readonly Option[]): Runner[] {
  const mostLiked = Math.max(...options.map(({ liking }) => liking));
  const handicapOf = ({ liking }: Option): number => MOST_HANDICAP * Math.tanh((mostLiked - liking) / MOST_HANDICAP);
  return options.map((option) => ({ option, handicap: handicapOf(option), wins: 0 })).sort(byCredit);
}

/** Plays every runner out over the same guesses, so that luck cancels out, and returns how many guesses that was. */
export function runLap(runners: readonly Runner[], playouts: Playouts, work: number): number {
  let guesses = 0;
  for (const end = playouts.work + work; playouts.work < end; guesses++) {
    playouts.guessAgain();
    for (const runner of runners) runner.wins += playouts.playOut(runner.option.step);
  }
  return guesses;
}

/** Drops the options that fall further behind than luck explains, more readily as the work runs out. */
export function race(options: readonly Option[], playouts: Playouts, work: number): Option | undefined {
  let runners = runnersOf(options).slice(0, MOST_RUNNERS);
  for (let weight = POLICY_PLAYOUTS; runners.length > 1 && playouts.work < work; ) {
    weight += runLap(runners, playouts, work / LAPS);
    const lead = Math.max(...runners.map(creditOf));
    const luck = Math.sqrt(weight * Math.max(0, 1 - playouts.work / work));
    runners = runners.filter((runner) => lead - creditOf(runner) <= luck);
  }
  return runners[0]?.option;
}
