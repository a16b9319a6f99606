import { type Card, RANKS, type Rank, rankIndex, rankOf } from "./cards.ts";
import { type Power, powersOf, type Rules } from "./rules.ts";

/** A set of ranks: bit `i` stands for `RANKS[i]`. */
export type RankMask = number;

export const ALL_RANKS: RankMask = (1 << RANKS.length) - 1;

export const hasRank = (mask: RankMask, card: Card): boolean => ((mask >> rankIndex(card)) & 1) === 1;

const maskOf = (test: (rank: Rank, index: number) => boolean): RankMask =>
  RANKS.reduce((mask, rank, index) => (test(rank, index) ? mask | (1 << index) : mask), 0);

export const ranksWith = (rules: Rules, power: Power): RankMask =>
  maskOf((rank) => powersOf(rules, rank).includes(power));

const has = (rules: Rules, card: Card, power: Power): boolean => powersOf(rules, rankOf(card)).includes(power);

/** The card to beat: the highest in the pile that is not see-through. */
export const effectiveTop = (rules: Rules, pile: readonly Card[]): Card | null =>
  pile.findLast((card) => !has(rules, card, "seeThrough") && !has(rules, card, "mirror")) ?? null;

/** The ranks that may be played when `top` is the card to beat. */
export function ranksThatFollow(rules: Rules, top: Card | null): RankMask {
  if (top === null || has(rules, top, "reset")) return ALL_RANKS;
  const topIndex = rankIndex(top);
  if (has(rules, top, "noSpecials")) {
    return maskOf((rank, index) => index >= topIndex && rank !== "joker" && powersOf(rules, rank).length === 0);
  }
  const wild = ranksWith(rules, "wild");
  if (has(rules, top, "high")) return wild;
  if (has(rules, top, "lower")) return wild | ((2 << topIndex) - 1);
  return wild | ((ALL_RANKS >> topIndex) << topIndex);
}

export const playableRanks = (rules: Rules, pile: readonly Card[]): RankMask =>
  ranksThatFollow(rules, effectiveTop(rules, pile));

/** `ranksThatFollow` in words, to complete "play …". */
export function describeDemand(rules: Rules, top: Card | null): string {
  if (top === null || has(rules, top, "reset")) return "any card";
  if (has(rules, top, "noSpecials")) return `${rankOf(top)} or higher, with no power`;
  if (has(rules, top, "high")) return "a wild card";
  const orWild = ranksWith(rules, "wild") === 0 ? "" : ", or a wild card";
  return `${rankOf(top)} or ${has(rules, top, "lower") ? "lower" : "higher"}${orWild}`;
}

export interface Effects {
  readonly burns: boolean;
  readonly goes: number;
  readonly skips: number;
  readonly reverses: boolean;
}

/** What comes of the top `count` cards of the pile having just been played. */
export function effectsOf(rules: Rules, pile: readonly Card[], count: number): Effects {
  const card = pile.at(-1);
  if (card === undefined) throw new RangeError("No card was played");
  const run = pile.length - 1 - pile.findLastIndex((other) => rankIndex(other) !== rankIndex(card));
  if (rules.burnRun !== null && run >= rules.burnRun) return { burns: true, goes: 1, skips: 0, reverses: false };
  const acting = pile.findLast((other) => !has(rules, other, "mirror"));
  const times = (power: Power): number => {
    if (acting === undefined || !has(rules, acting, power)) return 0;
    return rules.powersStack ? count : 1;
  };
  return {
    burns: has(rules, card, "burn"),
    goes: times("again"),
    skips: times("skip"),
    reverses: times("reverse") % 2 === 1,
  };
}
