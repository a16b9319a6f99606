import type { Card, Rank } from "./cards.ts";
import type { Offer, TurnUp } from "./moves.ts";
import type { Rules } from "./options.ts";

export type Phase = "setup" | "playing" | "finished";

export const END_REASONS = ["firstOut", "lastLeft", "resignation", "maxMoves"] as const;

export type EndReason = (typeof END_REASONS)[number];

export type Zone = "hand" | "faceUp" | "faceDown";

export interface Seat {
  hand: Card[];
  faceUp: Card[];
  /** By slot; null once flipped. */
  faceDown: (Card | null)[];
  arranged: boolean;
  place: number | null;
  /** Kept only for `starter: dealtFaceUp`. */
  dealtFaceUp?: Card[];
}

/** An offer to the seat in turn, with what it takes to go on afterwards. */
export interface OpenOffer extends Offer {
  /** The seat whose cards the offer follows, and how many it laid. */
  mover: number;
  laid: number;
  /** For `drawn`, how many copies the refill brought. Only the mover knows. */
  drawn?: number;
}

/** The whole truth about a game, as plain JSON. Players and bots get a `View` instead. */
export interface State {
  rules: Rules;
  phase: Phase;
  seats: Seat[];
  stock: Card[];
  /** Bottom to top. */
  pile: Card[];
  /** Includes the cards of resigned seats, which nobody has seen. */
  burned: Card[];
  firstSeat: number;
  turn: number | null;
  direction: 1 | -1;
  /** Goes owed to the seat in turn, after the one it is taking. */
  extraGoes: number;
  pendingSkips: number;
  /** Plays, pickups, flips and gambles so far. */
  moveCount: number;
  endReason: EndReason | null;
  offer?: OpenOffer;
  /** The rank that the game's first move must play, until it is made. Only the starter knows. */
  opening?: Rank;
  turnedUp?: TurnUp;
  /** Under `lastLayerLeads`, the last seat to lay a card. */
  lastLayer?: number;
}

export function seatAt<T>(table: { readonly seats: readonly T[] }, index: number): T {
  const seat = table.seats[index];
  if (seat === undefined) throw new RangeError(`There is no seat ${index}`);
  return seat;
}

export const isIn = (seat: Seat): boolean => seat.place === null;

export function activeZone(seat: Seat): Zone {
  if (seat.hand.length > 0) return "hand";
  return seat.faceUp.length > 0 ? "faceUp" : "faceDown";
}

/** The cards that the seat can see and would play from. */
export const activeCards = (seat: Seat): Card[] => (seat.hand.length > 0 ? seat.hand : seat.faceUp);

export const cardsOf = (seat: Seat): Card[] => [
  ...seat.hand,
  ...seat.faceUp,
  ...seat.faceDown.filter((card) => card !== null),
];

export const faceDownSlots = (seat: Seat): number[] =>
  seat.faceDown.map((card, slot) => (card === null ? -1 : slot)).filter((slot) => slot >= 0);

/** The seats that the game cannot go on without. */
export function waitingOn(state: State): number[] {
  if (state.phase !== "setup") return state.turn === null ? [] : [state.turn];
  return state.seats.flatMap((seat, index) => (isIn(seat) && !seat.arranged ? [index] : []));
}
