import type { Option } from "../policy/options.ts";
import type { Playouts } from "./playouts.ts";

export interface Estimate {
  readonly option: Option;
  readonly winChance: number;
}

interface Runner {
  readonly option: Option;
  /** Wins so far, less the policy's handicap. */
  credit: number;
  /** How far its chance was behind the leader's when it was dropped. */
  deficit: number;
}

const MOST_RUNNERS = 8;

export const T = { guesses: 100, handicap: 1, patience: 1.0 };

/**
 * Plays every option out over the same guesses, dropping those that fall behind, more readily as the work runs out.
 * Returns them best first. At least `fewestGuesses` are tried even if the leader is clear.
 */
export function race(options: readonly Option[], playouts: Playouts, work: number, fewestGuesses = 0): Estimate[] {
  const mostLiked = Math.max(...options.map(({ liking }) => liking));
  const runners = options.map(
    (option): Runner => ({ option, credit: T.handicap * (option.liking - mostLiked), deficit: 0 }),
  );
  const headStart = new Map(runners.map((runner) => [runner, runner.credit]));
  const dropped: Runner[] = [];
  let guesses = 0;
  for (;;) {
    runners.sort((a, b) => b.credit - a.credit);
    const [leader] = runners;
    if (!leader) return [];
    const allowed = T.patience * Math.sqrt((guesses + T.guesses) * Math.max(0, 1 - playouts.work / work));
    for (let last = runners.at(-1); last && last !== leader; last = runners.at(-1)) {
      if (runners.length <= MOST_RUNNERS && leader.credit - last.credit < allowed) break;
      last.deficit = (leader.credit - last.credit) / (guesses + T.guesses);
      dropped.push(last);
      runners.pop();
    }
    if (runners.length === 1 && (guesses >= fewestGuesses || allowed === 0)) {
      const chance = (leader.credit - (headStart.get(leader) ?? 0) + 0.5) / (guesses + 1);
      return [leader, ...dropped.sort((a, b) => a.deficit - b.deficit)].map(({ option, deficit }) => ({
        option,
        winChance: Math.max(0, chance - deficit),
      }));
    }
    for (const stop = playouts.work + work / 40; playouts.work < stop; guesses++) {
      playouts.guessAgain();
      for (const runner of runners) runner.credit += playouts.playOut(runner.option.step);
    }
  }
}
