import { type Card, without } from "./cards.ts";
import { countMove, finish, freePlaces, isOneLeft } from "./ending.ts";
import type { Arrange, Consequence, Flip, Landing, Move, Outcome, Pickup, Play } from "./moves.ts";
import { effectsOf, hasRank, playableRanks } from "./pile.ts";
import { refusalOf } from "./refusals.ts";
import type { Refusal } from "./result.ts";
import { cardsOf, type State, seatAt } from "./state.ts";
import { cancelWhatIsOwed, passTurn, startPlayIfReady } from "./turns.ts";

export interface Applied {
  readonly ok: true;
  readonly state: State;
  readonly outcome: Outcome;
}

/** Returns the next state, or why the move is refused. The given state is never changed. */
export function applyMove(before: State, seat: number, move: Move): Applied | Refusal {
  const refusal = refusalOf(before, seat, move);
  if (refusal) return refusal;
  // A shallow draft is enough: the steps below replace arrays of cards and never change one in place.
  const state = { ...before, seats: before.seats.map((other) => ({ ...other })) };
  const consequence = makeMove(state, seat, move);
  return { ok: true, state, outcome: { seat, ...consequence, turn: state.turn } };
}

function makeMove(state: State, mover: number, move: Move): Consequence {
  switch (move.type) {
    case "arrange":
      return arrange(state, mover, move);
    case "play":
      return play(state, mover, move);
    case "pickup":
      return pickup(state, mover, move);
    case "flip":
      return flip(state, mover, move);
    case "resign":
      return resign(state, mover);
  }
}

function arrange(state: State, mover: number, { faceUp }: Arrange): Consequence {
  const seat = seatAt(state, mover);
  seat.hand = without([...seat.hand, ...seat.faceUp], faceUp);
  seat.faceUp = [...faceUp];
  seat.arranged = true;
  startPlayIfReady(state);
  return { type: "arrange", faceUp };
}

function play(state: State, mover: number, { cards }: Play): Consequence {
  const seat = seatAt(state, mover);
  const zone = seat.hand.length > 0 ? "hand" : "faceUp";
  seat[zone] = without(seat[zone], cards);
  const drawn = state.stock.slice(0, Math.max(0, state.rules.handSize - seat.hand.length));
  seat.hand = [...seat.hand, ...drawn];
  state.stock = state.stock.slice(drawn.length);
  return { type: "play", cards, drawn: drawn.length, ...land(state, mover, cards) };
}

function pickup(state: State, mover: number, { faceUp }: Pickup): Consequence {
  if (faceUp === undefined) return { type: "pickup", pickedUp: takePile(state, mover, []) };
  const seat = seatAt(state, mover);
  seat.faceUp = without(seat.faceUp, [faceUp]);
  return { type: "pickup", faceUp, pickedUp: takePile(state, mover, [faceUp]) };
}

function flip(state: State, mover: number, { slot }: Flip): Consequence {
  const seat = seatAt(state, mover);
  const card = seat.faceDown[slot];
  if (!card) throw new RangeError(`Slot ${slot} is empty`);
  seat.faceDown = seat.faceDown.with(slot, null);
  if (hasRank(playableRanks(state.rules, state.pile), card)) {
    return { type: "flip", slot, card, pickedUp: 0, ...land(state, mover, [card]) };
  }
  const pickedUp = takePile(state, mover, [card]);
  return { type: "flip", slot, card, pickedUp, burned: 0, reversed: false, skipped: [], place: null };
}

function resign(state: State, mover: number): Consequence {
  const seat = seatAt(state, mover);
  const cards = cardsOf(seat);
  const place = Math.max(...freePlaces(state));
  state.burned = [...state.burned, ...cards];
  state.seats[mover] = { ...seat, hand: [], faceUp: [], faceDown: seat.faceDown.map(() => null), place };
  if (isOneLeft(state)) finish(state, "resignation");
  if (state.turn === mover) {
    cancelWhatIsOwed(state);
    passTurn(state, mover);
  }
  startPlayIfReady(state);
  return { type: "resign", burned: cards.length, place };
}

/** Lays cards of one rank on the pile, lets their powers act and ends the go. */
function land(state: State, mover: number, cards: readonly Card[]): Landing {
  const pile = [...state.pile, ...cards];
  const { burns, goes, skips, reverses } = effectsOf(state.rules, pile, cards.length);
  state.pile = burns ? [] : pile;
  if (burns) state.burned = [...state.burned, ...pile];
  if (reverses) state.direction = state.direction === 1 ? -1 : 1;
  state.extraGoes += goes;
  state.pendingSkips += skips;

  const seat = seatAt(state, mover);
  const wentOut = cardsOf(seat).length === 0;
  if (wentOut) {
    seat.place = Math.min(...freePlaces(state));
    state.extraGoes = 0;
  }
  countMove(state, wentOut);
  const skipped = passTurn(state, mover);
  return { burned: burns ? pile.length : 0, reversed: reverses, skipped, place: wentOut ? seat.place : null };
}

/** Puts the pile and `extra` in the mover's hand, ends the turn and returns how many cards that was. */
function takePile(state: State, mover: number, extra: readonly Card[]): number {
  const seat = seatAt(state, mover);
  const taken = [...state.pile, ...extra];
  seat.hand = [...seat.hand, ...taken];
  state.pile = [];
  cancelWhatIsOwed(state);
  countMove(state, false);
  passTurn(state, mover);
  return taken.length;
}
