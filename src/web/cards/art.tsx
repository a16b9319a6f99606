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

/** The heights of the pips in each side column, then in the middle one. */
const PIPS: Partial<Record<Rank, [sides: number[], middle: number[]]>> = {
  2: [[], [44, 96]],
  3: [[], [38, 70, 102]],
  4: [[44, 96], []],
  5: [[42, 98], [70]],
  6: [[40, 70, 100], []],
  7: [[38, 70, 102], [54]],
  8: [
    [38, 70, 102],
    [54, 86],
  ],
  9: [[34, 58, 82, 106], [70]],
  10: [
    [34, 58, 82, 106],
    [46, 94],
  ],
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

function drawing(card: Card, special: boolean): JSX.Element | JSX.Element[] {
  const pip = (x: number, y: number, scale: number): JSX.Element => (
    <path key={`${x} ${y}`} d={shapeOf(card)} transform={`translate(${x} ${y}) scale(${scale})`} />
  );
  // The foot of a special card is taken by its powers.
  if (special) return pip(62, 50, 2.2);
  const headwear = HEADWEAR[rankOf(card)];
  if (headwear) {
    return (
      <>
        <rect class="frame" x="29" y="25" width="42" height="90" rx="5" />
        <path class="gilt" d={headwear} />
        {pip(50, 90, 1.4)}
      </>
    );
  }
  const pips = PIPS[rankOf(card)];
  if (!pips) return pip(50, 70, 2.4);
  const [sides, middle] = pips;
  const pipAt = (x: number, y: number): JSX.Element => pip(x, y, y > 70 ? -0.82 : 0.82);
  return [...sides.flatMap((y) => [pipAt(38, y), pipAt(62, y)]), ...middle.map((y) => pipAt(50, y))];
}

export const CardArt = ({ card, special }: { card: Card; special: boolean }): JSX.Element => (
  <svg class="art" viewBox="0 0 100 140" aria-hidden="true">
    {drawing(card, special)}
  </svg>
);
