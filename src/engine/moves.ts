import type { Card } from "./cards.ts";

export type Arrange = { type: "arrange"; faceUp: Card[] };
export type Play = { type: "play"; cards: Card[] };
export type Pickup = { type: "pickup"; faceUp?: Card };
export type Flip = { type: "flip"; slot: number };
export type Resign = { type: "resign" };

export type Move = Arrange | Play | Pickup | Flip | Resign;

/** What came of laying cards on the pile. */
export interface Landing {
  burned: number;
  reversed: boolean;
  skipped: number[];
  /** The place taken by going out. */
  place: number | null;
}

export type Consequence =
  | Arrange
  | (Play & Landing & { drawn: number })
  | (Pickup & { pickedUp: number })
  | (Flip & Landing & { card: Card; pickedUp: number })
  | (Resign & { burned: number; place: number });

/** A move and what came of it, as everyone at the table saw it. `turn` is who plays next. */
export type Outcome = Consequence & { seat: number; turn: number | null };
