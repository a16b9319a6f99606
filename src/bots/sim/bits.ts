import type { RankMask } from "../../engine/pile.ts";

// Search counts with these in place of branching, because the processor cannot predict a branch on the cards.

/** 1 if the mask has any rank, else 0. */
export const any = (ranks: RankMask): number => (0 - ranks) >>> 31;

/** 1 if the mask has the rank, else 0. */
export const has = (ranks: RankMask, rank: number): number => (ranks >> rank) & 1;

/** 1 if the value is over the limit, else 0. */
export const over = (value: number, limit: number): number => (limit - value) >>> 31;

export const larger = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

export const lowestRank = (ranks: RankMask): number => 31 - Math.clz32(ranks & (0 - ranks));

export const withoutLowest = (ranks: RankMask): RankMask => ranks & (ranks - 1);
