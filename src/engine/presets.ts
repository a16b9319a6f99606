import { RANKS } from "./cards.ts";
import { POWERS, type Rules } from "./rules.ts";

export const PRESET_NAMES = ["classic", "shedio", "standard"] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

const classic: Rules = {
  decks: 1,
  jokers: 0,
  handSize: 3,
  setup: "choose",
  starter: "random",
  burnRun: 4,
  voluntaryPickup: false,
  pickupTakesFaceUp: false,
  powersStack: false,
  ending: "firstOut",
  maxMoves: 1000,
  powers: { 2: ["wild", "reset"], 7: ["seeThrough"], 10: ["wild", "burn", "again"] },
};

const shedio: Rules = {
  ...classic,
  jokers: 2,
  setup: "swap",
  powersStack: true,
  ending: "lastLeft",
  powers: {
    2: ["wild", "reset"],
    3: ["wild", "mirror"],
    4: ["again"],
    7: ["lower"],
    8: ["wild", "seeThrough", "reverse"],
    9: ["noSpecials"],
    10: ["wild", "burn"],
    joker: ["wild", "seeThrough", "skip"],
  },
};

const standard: Rules = {
  ...classic,
  setup: "swap",
  starter: "lowestCard",
  voluntaryPickup: true,
  pickupTakesFaceUp: true,
  ending: "lastLeft",
  powers: { 2: ["wild", "reset"], 10: ["wild", "burn", "again"] },
};

export const PRESETS: Readonly<Record<PresetName, Rules>> = { classic, shedio, standard };

export const PRESET_DESCRIPTIONS: Readonly<Record<PresetName, string>> = {
  classic: "The Windows game Shed: twos reset, sevens are see-through, tens burn, and the first player out wins.",
  shedio: "Jokers and seven special ranks whose powers stack, as on Shed.io. Play goes on until one player is left.",
  standard: "The base game as pagat.com describes it: twos reset, tens burn, and you may pick up by choice.",
};

export type HouseRules = { readonly preset: PresetName } & Partial<Rules>;

/** Spells rules out in one canonical form, so that equal rules are equal JSON. `checkRules` says if they can be played. */
export function makeRules(choice: PresetName | HouseRules): Rules {
  if (typeof choice === "string") return PRESETS[choice];
  const { preset, ...overrides } = choice;
  const base = PRESETS[preset];
  const powers = RANKS.flatMap((rank) => {
    const chosen = overrides.powers?.[rank] ?? base.powers[rank] ?? [];
    return chosen.length > 0 ? [[rank, POWERS.filter((power) => chosen.includes(power))] as const] : [];
  });
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given), powers: Object.fromEntries(powers) };
}

/** The preset that these rules leave unchanged, if any. */
export const presetOf = (rules: Rules): PresetName | undefined =>
  PRESET_NAMES.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(rules));
