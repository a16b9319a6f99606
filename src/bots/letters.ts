import { CARDS, type Card } from "../engine/index.ts";
import type { RankMask } from "../engine/pile.ts";

/** Cards at one letter each, because a memory is stored with every move. */
export type Letters = string;

// From "#" to "W" in the order of `CARDS`: JSON escapes none of them.
const FIRST_LETTER = 35;

const LETTERS: ReadonlyMap<Card, string> = new Map(
  CARDS.map((card, index) => [card, String.fromCharCode(FIRST_LETTER + index)]),
);

export const letterOf = (card: Card): string => LETTERS.get(card) ?? "";

export const lettersOf = (cards: readonly Card[]): Letters =>
  cards.reduce((letters, card) => letters + letterOf(card), "");

export const rankAt = (letters: Letters, index: number): number => (letters.charCodeAt(index) - FIRST_LETTER) >> 2;

export function ranksIn(letters: Letters): RankMask {
  let ranks = 0;
  for (let index = 0; index < letters.length; index++) ranks |= 1 << rankAt(letters, index);
  return ranks;
}
