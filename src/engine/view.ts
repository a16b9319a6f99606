import { type Card, sortCards } from "./cards.ts";
import { legalMoves } from "./legal.ts";
import type { Move, Offer, TurnUp } from "./moves.ts";
import type { Rules } from "./options.ts";
import { effectiveTop } from "./pile.ts";
import { type EndReason, faceDownSlots, type Phase, type State, seatAt, waitingOn } from "./state.ts";

export interface SeatView {
  handCount: number;
  faceUp: Card[];
  /** The slots that still hold a card. */
  faceDown: number[];
  place: number | null;
}

/** What one seat, or a spectator (`you` is null), can see. */
export interface View {
  rules: Rules;
  phase: Phase;
  you: number | null;
  turn: number | null;
  waitingOn: number[];
  direction: 1 | -1;
  extraGoes: number;
  pendingSkips: number;
  moveCount: number;
  hand: Card[] | null;
  seats: SeatView[];
  pile: Card[];
  effectiveTop: Card | null;
  stockCount: number;
  burnedCount: number;
  legalMoves: Move[];
  endReason: EndReason | null;
  /** What the seat in turn is being offered. `viewOf` always gives this and `openPlay`; a saved view may lack them. */
  offer?: Offer | null;
  /** The play that the offer follows: whose it is, and how many cards it has laid. */
  openPlay?: { seat: number; count: number } | null;
  turnedUp?: TurnUp;
  /** Under `lastLayerLeads`, the seat that laid the pile's top card, if one did. */
  lastLayer?: number;
}

/** Built field by field from what is allowed, so that anything added to `State` is hidden until it is listed here. */
export function viewOf(state: State, you: number | null): View {
  const { offer, turnedUp, lastLayer } = state;
  return {
    rules: state.rules,
    phase: state.phase,
    you,
    turn: state.turn,
    waitingOn: waitingOn(state),
    direction: state.direction,
    extraGoes: state.extraGoes,
    pendingSkips: state.pendingSkips,
    moveCount: state.moveCount,
    hand: you === null ? null : sortCards(seatAt(state, you).hand),
    seats: state.seats.map((seat) => ({
      handCount: seat.hand.length,
      faceUp: [...seat.faceUp],
      faceDown: faceDownSlots(seat),
      place: seat.place,
    })),
    pile: [...state.pile],
    effectiveTop: effectiveTop(state.rules, state.pile),
    stockCount: state.stock.length,
    burnedCount: state.burned.length,
    legalMoves: you === null ? [] : legalMoves(state, you),
    endReason: state.endReason,
    offer: offer ? { kind: offer.kind, rank: offer.rank } : null,
    openPlay: offer ? { seat: offer.mover, count: offer.laid } : null,
    ...(turnedUp && { turnedUp: { cards: [...turnedUp.cards], burned: [...turnedUp.burned] } }),
    ...(lastLayer !== undefined && state.pile.length > 0 && { lastLayer }),
  };
}
