import { makeDeck, RANKS, type Rank } from "./cards.ts";
import type { Flaw } from "./result.ts";

export const POWERS = [
  "wild",
  "reset",
  "seeThrough",
  "mirror",
  "lower",
  "noSpecials",
  "high",
  "burn",
  "again",
  "skip",
  "reverse",
] as const;

export type Power = (typeof POWERS)[number];

export const POWER_MEANINGS: Readonly<Record<Power, string>> = {
  wild: "Goes on any rank.",
  reset: "Any card may follow.",
  seeThrough: "The card beneath it is the one to beat.",
  mirror: "See-through, and repeats the extra go, skip or reversal of the card beneath.",
  lower: "The next card must be this rank or lower, or wild.",
  noSpecials: "The next card must be this rank or higher and have no power, not even wild.",
  high: "Only a wild card may follow.",
  burn: "Burns the pile.",
  again: "Gives one more go.",
  skip: "One opponent misses a turn.",
  reverse: "Turns the direction of play round.",
};

export interface Rules {
  readonly decks: number;
  readonly jokers: number;
  readonly handSize: number;
  readonly setup: "choose" | "swap";
  readonly starter: "random" | "lowestCard";
  readonly burnRun: number | null;
  readonly voluntaryPickup: boolean;
  readonly pickupTakesFaceUp: boolean;
  readonly powersStack: boolean;
  readonly ending: "firstOut" | "lastLeft";
  readonly maxMoves: number;
  /** A rank that is not listed is plain. */
  readonly powers: Readonly<Partial<Record<Rank, Power[]>>>;
}

export const RANGES = {
  decks: { min: 1, max: 2 },
  jokers: { min: 0, max: 2 },
  handSize: { min: 3, max: 7 },
  burnRun: { min: 3, max: 8 },
  maxMoves: { min: 50, max: 2000 },
} as const;

export const MIN_SEATS = 2;
export const MAX_SEATS = 8;

/** How many cards each seat lays face down, and again face up. */
export const TABLE_CARDS = 3;

export const powersOf = (rules: Rules, rank: Rank): readonly Power[] => rules.powers[rank] ?? [];

export const maxSeats = (rules: Rules): number =>
  Math.min(MAX_SEATS, Math.floor(makeDeck(rules).length / (2 * TABLE_CARDS + rules.handSize)));

const PILE_POWERS: readonly Power[] = ["reset", "seeThrough", "mirror", "lower", "noSpecials", "high", "burn"];
const TURN_POWERS: readonly Power[] = ["again", "skip", "reverse"];
// A joker has no rank to compare with, so its power must say what follows it.
const JOKER_POWERS: readonly Power[] = ["reset", "seeThrough", "mirror", "high", "burn"];

function powerFlaw(rules: Rules, rank: Rank): string | undefined {
  const powers = powersOf(rules, rank);
  const among = (kind: readonly Power[]): Power[] => kind.filter((power) => powers.includes(power));
  if (among(PILE_POWERS).length > 1) {
    return `${rank} has ${among(PILE_POWERS).join(" and ")}, but a rank takes at most one of ${PILE_POWERS.join(", ")}`;
  }
  if (powers.includes("mirror") && among(TURN_POWERS).length > 0) {
    return `${rank} is a mirror, so it cannot have ${among(TURN_POWERS).join(" or ")} of its own`;
  }
  if (rank === "joker" && rules.jokers > 0 && !(powers.includes("wild") && among(JOKER_POWERS).length > 0)) {
    return `Jokers in play must be wild and one of ${JOKER_POWERS.join(", ")}`;
  }
  return undefined;
}

/** Empty when the rules can be played. */
export function checkRules(rules: Rules): Flaw[] {
  const outOfRange = (["decks", "jokers", "handSize", "burnRun", "maxMoves"] as const).flatMap((option): Flaw[] => {
    const value = rules[option];
    const { min, max } = RANGES[option];
    if (value === null || (Number.isInteger(value) && value >= min && value <= max)) return [];
    return [{ path: [option], detail: `${option} must be a whole number from ${min} to ${max}` }];
  });
  const clashing = RANKS.flatMap((rank): Flaw[] => {
    const detail = powerFlaw(rules, rank);
    return detail ? [{ path: ["powers", rank], detail }] : [];
  });
  return [...outOfRange, ...clashing];
}
