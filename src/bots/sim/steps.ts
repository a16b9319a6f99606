import { rankIndex } from "../../engine/cards.ts";
import type { Move } from "../../engine/index.ts";
import { NO_RANK } from "./cards.ts";

/**
 * A move as a small number. A play is a count and a rank. With a count of 0 it is a pickup, and the rank is the
 * face-up card that goes with it. An arrangement is its three ranks in order, four bits each.
 */
export type Step = number;

export const PICKUP: Step = NO_RANK;
export const FLIP: Step = -1;

export const playStep = (rank: number, count: number): Step => (count << 4) | rank;

export const rankPlayed = (step: Step): number => step & 15;

export const countPlayed = (step: Step): number => step >> 4;

export const arrangeStep = (low: number, middle: number, high: number): Step => (high << 8) | (middle << 4) | low;

export const arrangedRank = (step: Step, index: number): number => (step >> (4 * index)) & 15;

/** For a listed move. Those that differ only in suits or slot are one step. */
export function stepOf(move: Move): Step {
  switch (move.type) {
    case "arrange":
      return move.faceUp.reduce((step, card, index) => step | (rankIndex(card) << (4 * index)), 0);
    case "play":
      return playStep(rankIndex(move.cards[0] ?? "JK"), move.cards.length);
    case "pickup":
      return move.faceUp ? rankIndex(move.faceUp) : PICKUP;
    default:
      return FLIP;
  }
}
