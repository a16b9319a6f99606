import type { Dice } from "../../src/bots/dice.ts";
import { makeRules, maxSeats, type Power, PRESET_NAMES, PRESETS, RANKS, type Rules } from "../../src/engine/index.ts";

export interface Setting {
  readonly rules: Rules;
  readonly seatCount: number;
}

const PILE_POWERS: readonly Power[] = ["reset", "seeThrough", "lower", "noSpecials", "high", "burn"];
const TURN_POWERS: readonly Power[] = ["again", "skip", "reverse"];

function randomPowers(dice: Dice): Power[] {
  if (dice.below(10) === 0) return ["wild", "mirror"];
  const wild: Power[] = dice.below(3) === 0 ? ["wild"] : [];
  const pile = dice.below(PILE_POWERS.length + 2);
  return [...wild, ...PILE_POWERS.slice(pile, pile + 1), ...TURN_POWERS.filter(() => dice.below(6) === 0)];
}

function randomSetting(dice: Dice): Setting {
  const changed = RANKS.filter((rank) => rank !== "joker" && dice.below(5) === 0);
  const rules = makeRules({
    preset: PRESET_NAMES[dice.below(PRESET_NAMES.length)] ?? "classic",
    decks: dice.below(5) === 0 ? 2 : 1,
    handSize: 3 + dice.below(1 + dice.below(5)),
    powers: Object.fromEntries(changed.map((rank) => [rank, randomPowers(dice)])),
  });
  return { rules, seatCount: 2 + dice.below(Math.min(3, maxSeats(rules) - 1)) };
}

/** The tables of one round: mostly what people play, and enough house rules to learn every power. */
export const settingsOfRound = (dice: Dice): Setting[] => [
  ...Array.from({ length: 4 }, () => ({ rules: PRESETS.classic, seatCount: 2 })),
  ...[PRESETS.shedio, PRESETS.standard].map((rules) => ({ rules, seatCount: 2 })),
  { rules: PRESETS[PRESET_NAMES[dice.below(PRESET_NAMES.length)] ?? "classic"], seatCount: 3 + dice.below(2) },
  randomSetting(dice),
];
