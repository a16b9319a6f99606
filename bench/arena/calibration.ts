import { isDeepStrictEqual } from "node:util";
import { hint } from "../../src/bots/index.ts";
import type { Bot } from "./bots.ts";
import { dealTable, playGame, type Series, winShare } from "./game.ts";
import { sum } from "./measure.ts";
import { columns, percent } from "./print.ts";

const BANDS = 5;

export interface Band {
  readonly from: number;
  readonly to: number;
  readonly hints: number;
  readonly said: number;
  readonly won: number;
}

/** Sets the chance that the hint gave to each of `player`'s moves beside how the game ended. */
export function calibrate(player: Bot, opponent: Bot, series: Series, onGame: (played: number) => void): Band[] {
  const hints: { said: number; won: number }[] = [];
  for (let game = 0; game < series.games; game++) {
    const chances: number[] = [];
    const move: Bot["move"] = (sight, seed, budget) => {
      const made = player.move(sight, seed, budget);
      const hinted = hint(sight).find((listed) => isDeepStrictEqual(listed.move, made));
      if (hinted) chances.push(hinted.winChance);
      return made;
    };
    const { state } = playGame(dealTable(series, 2, game), [{ ...player, move }, opponent], game);
    hints.push(...chances.map((said) => ({ said, won: winShare(state, 0) })));
    onGame(game + 1);
  }
  return Array.from({ length: BANDS }, (_, band): Band => {
    const inBand = hints.filter(({ said }) => Math.min(BANDS - 1, Math.floor(said * BANDS)) === band);
    const mean = (key: "said" | "won"): number => sum(inBand.map((given) => given[key])) / inBand.length;
    return { from: band / BANDS, to: (band + 1) / BANDS, hints: inBand.length, said: mean("said"), won: mean("won") };
  }).filter((band) => band.hints > 0);
}

export const describeCalibration = (bands: readonly Band[]): string =>
  columns([
    ["chance given", "hints", "mean given", "won"],
    ...bands.map(({ from, to, hints, said, won }) => [
      `${percent(from)} to ${percent(to)}`,
      String(hints),
      percent(said),
      percent(won),
    ]),
  ]);
