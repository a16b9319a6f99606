import type { JSX } from "preact";
import type { Card } from "shed-sdk";
import { type Rank, rankOf, type Suit, suitOf } from "./cards.ts";

/** Each shape fits a square of 20 around the origin. */
const SUIT_SHAPES: Readonly<Record<Suit["code"], string>> = {
  C: "M-3.4-2.2A4.7 4.7 0 1 1 3.4-2.2A4.7 4.7 0 1 1 1 4.4Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.4A4.7 4.7 0 1 1-3.4-2.2Z",
  D: "M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z",
  H: "M0 9.5C-3 4.5-9.5 1-9.5-4.2C-9.5-10.2-1.6-11 0-4.8C1.6-11 9.5-10.2 9.5-4.2C9.5 1 3 4.5 0 9.5Z",
  S: "M0-10C3-5.5 9-2.5 9 2.4C9 7.2 3 8 1 4.4Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.4C-3 8-9 7.2-9 2.4C-9-2.5-3-5.5 0-10Z",
};
const STAR = "M0-10L2.6-3.2L10-2.8L4.2 1.8L6.2 9L0 5L-6.2 9L-4.2 1.8L-10-2.8L-2.6-3.2Z";

const HEADWEAR: Partial<Record<Rank, string>> = {
  J: "M35 62Q31 47 47 46Q54 33 68 35Q65 43 58 47Q68 51 65 62ZM35 64H65V68H35Z",
  Q: "M36 62L32 46L41 53L42 41L47 51L50 37L53 51L58 41L59 53L68 46L64 62ZM36 64H64V68H36Z",
  K: "M35 62L32 43L42 52L48.5 44V41H45V38H48.5V34H51.5V38H55V41H51.5V44L58 52L68 43L65 62ZM35 64H65V68H35Z",
  joker: "M35 62Q36 50 28 53Q33 39 44 52Q43 38 54 34Q51 43 56 52Q67 39 72 53Q64 50 65 62ZM35 64H65V68H35Z",
};

/** The heights of the pips in each side column, and in the middle one. */
const PIPS: Partial<Record<Rank, { sides: number[]; middle: number[] }>> = {
  2: { sides: [], middle: [46, 94] },
  3: { sides: [], middle: [40, 70, 100] },
  4: { sides: [44, 96], middle: [] },
  5: { sides: [42, 98], middle: [70] },
  6: { sides: [40, 70, 100], middle: [] },
  7: { sides: [38, 70, 102], middle: [54] },
  8: { sides: [38, 70, 102], middle: [54, 86] },
  9: { sides: [33, 57, 83, 107], middle: [70] },
  10: { sides: [33, 58, 82, 107], middle: [45.5, 94.5] },
};

function shapeOf(card: Card): string {
  const suit = suitOf(card);
  return suit ? SUIT_SHAPES[suit.code] : STAR;
}

export const SuitSign = ({ card }: { card: Card }): JSX.Element => (
  <svg viewBox="-10 -10 20 20" aria-hidden="true">
    <path d={shapeOf(card)} />
  </svg>
);

const pip = (card: Card, x: number, y: number, scale: number): JSX.Element => (
  <path key={`${x} ${y}`} d={shapeOf(card)} transform={`translate(${x} ${y}) scale(${scale})`} />
);

function Figure({ card }: { card: Card }): JSX.Element {
  const headwear = HEADWEAR[rankOf(card)];
  if (headwear) {
    return (
      <>
        <path class="gilt" d={headwear} />
        {pip(card, 50, 90, 1.4)}
      </>
    );
  }
  const pips = PIPS[rankOf(card)];
  if (!pips) return pip(card, 50, 70, 1.8);
  const column = (x: number, heights: number[]): JSX.Element[] =>
    heights.map((y) => pip(card, x, y, y > 70 ? -0.74 : 0.74));
  return <>{[...column(40, pips.sides), ...column(50, pips.middle), ...column(60, pips.sides)]}</>;
}

/** A special card gets one large sign, since its foot is taken by its powers. */
export const CardArt = ({ card, special }: { card: Card; special: boolean }): JSX.Element => (
  <svg class="art" viewBox="0 0 100 140" aria-hidden="true">
    {special ? (
      pip(card, 62, 50, 2.2)
    ) : (
      <>
        <rect class="frame" x="29" y="20" width="42" height="100" rx="5" />
        <Figure card={card} />
      </>
    )}
  </svg>
);
