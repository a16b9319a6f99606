import { type Card, rankIndex, rankOf, without } from "./cards.ts";
import { describeDemand, mustPlay } from "./demand.ts";
import { type Bar, barTo, legalPlays, mayAddFaceUp, mayGamble, mayPickUpByChoice } from "./legal.ts";
import { type Arrange, type Flip, type Move, type Pickup, type Play, takenWith } from "./moves.ts";
import { effectiveTop } from "./pile.ts";
import { optionsOf } from "./rulebook.ts";
import { activeZone, faceDownSlots, isIn, type Seat, type State, seatAt } from "./state.ts";
import { aRank, counted, rankNoun } from "./words.ts";

export type RefusalCode =
  | "game_over"
  | "wrong_phase"
  | "not_your_turn"
  | "already_arranged"
  | "card_not_held"
  | "wrong_zone"
  | "mixed_ranks"
  | "card_not_playable"
  | "pickup_not_allowed"
  | "move_not_allowed";

/** Why a move was not made. The detail names no card that the mover cannot see. */
export interface Refusal {
  readonly ok: false;
  readonly code: RefusalCode;
  readonly detail: string;
}

const refuse = (code: RefusalCode, detail: string): Refusal => ({ ok: false, code, detail });

const FLIP_INSTEAD = "You have only face-down cards left: flip one";

/** Face-down cards count as not held, or asking would reveal them. */
function refuseUnheld(seat: Seat, cards: readonly Card[]): Refusal | undefined {
  const visible = [...seat.hand, ...seat.faceUp];
  const [missing] = without(cards, visible);
  if (missing === undefined) return undefined;
  const detail = visible.includes(missing)
    ? `${missing} is named more often than you hold it`
    : `You do not hold ${missing}: choose from your own cards`;
  return refuse("card_not_held", detail);
}

function refuseArrange(state: State, seat: Seat, { faceUp }: Arrange): Refusal | undefined {
  if (seat.arranged) return refuse("already_arranged", "You have arranged your cards: wait for the others");
  const { tableCards } = optionsOf(state);
  if (faceUp.length !== tableCards) return refuse("wrong_zone", `Name exactly ${tableCards} cards to lie face up`);
  return refuseUnheld(seat, faceUp);
}

const demandOn = (state: State, seat: Seat): string => mustPlay({ ...state, legalMoves: legalPlays(state, seat) });

function explainBar(state: State, seat: Seat, bar: Bar, card: Card): string {
  const { rules, pile, offer } = state;
  switch (bar) {
    case "drawn": {
      const drawn = counted(offer?.drawn ?? 0, rankNoun(offer?.rank ?? rankOf(card)));
      return `You may add only the ${drawn} that you drew, or pass`;
    }
    case "cutIn":
      return `To cut in, play ${demandOn(state, seat)}; or pass`;
    case "opening":
      return `Your lowest card made you the starter: open with ${demandOn(state, seat)}`;
    case "wildFinish":
      return `${card} is wild, and these rules let you go out on a wild card only when the pile is empty`;
    case "pile": {
      const top = effectiveTop(rules, pile) ?? card;
      const isNever = rules.notOn?.[rankOf(card)]?.includes(rankOf(top));
      const why = isNever ? `, since ${aRank(rankOf(card))} never goes on ${aRank(rankOf(top))}` : "";
      const demand = describeDemand(rules, pile);
      return `${card} cannot go on ${top}${why}: ${demand === "nothing" ? "no card can, so pick up" : `play ${demand}`}`;
    }
  }
}

function refusePlay(state: State, seat: Seat, { cards }: Play): Refusal | undefined {
  const zone = activeZone(seat);
  if (zone === "faceDown") return refuse("wrong_zone", FLIP_INSTEAD);
  const [first] = cards;
  if (first === undefined) return refuse("card_not_held", "Name at least one card to play");
  const unheld = refuseUnheld(seat, cards);
  if (unheld) return unheld;
  const [early] = without(cards, seat[zone]);
  if (early && !(mayAddFaceUp(state, seat) && without(seat.hand, cards).length === 0)) {
    return refuse("wrong_zone", `${early} is face up: play out your hand first`);
  }
  const odd = cards.find((card) => rankIndex(card) !== rankIndex(first));
  if (odd) return refuse("mixed_ranks", `${first} and ${odd} differ in rank: play one rank at a time`);
  const bar = barTo(state, seat, first, cards.length);
  return bar && refuse("card_not_playable", explainBar(state, seat, bar, first));
}

/** Judges the face-up cards that a pickup names, or fails to. */
function refuseTaken({ rules }: State, seat: Seat, move: Pickup): Refusal | undefined {
  const { faceUp } = move;
  const taken = takenWith(move);
  if (!rules.pickupTakesFaceUp || activeZone(seat) !== "faceUp") {
    if (taken.length === 0) return undefined;
    return refuse("wrong_zone", `No face-up card goes with this pickup: leave out ${faceUp ? "faceUp" : "also"}`);
  }
  if (faceUp === undefined) return refuse("pickup_not_allowed", "Name a face-up card to take with the pile");
  if (taken.length > 1 && !rules.pickupTakesSet) {
    return refuse("pickup_not_allowed", "These rules let you take only one face-up card with the pile");
  }
  const odd = taken.find((card) => rankIndex(card) !== rankIndex(faceUp));
  return (
    refuseUnheld(seat, taken) ??
    (odd && refuse("pickup_not_allowed", `${faceUp} and ${odd} differ in rank: take face-up cards of one rank`))
  );
}

function refusePickup(state: State, seat: Seat, move: Pickup): Refusal | undefined {
  if (activeZone(seat) === "faceDown") return refuse("pickup_not_allowed", FLIP_INSTEAD);
  if (state.offer) return refuse("pickup_not_allowed", `This is an offer: play ${demandOn(state, seat)}, or pass`);
  if (state.pile.length === 0) return refuse("pickup_not_allowed", `The pile is empty: play ${demandOn(state, seat)}`);
  const [play] = mayPickUpByChoice(state) ? [] : legalPlays(state, seat);
  if (!play) return refuseTaken(state, seat, move);
  const duty = state.rules.voluntaryPickup ? `${state.pile.at(-1)} must be covered` : "You must play when you can";
  return refuse("pickup_not_allowed", `${duty}, and ${play.cards[0]} goes on the pile`);
}

function refuseGamble(state: State, seat: Seat): Refusal | undefined {
  if (mayGamble(state, seat)) return undefined;
  if (!state.rules.gamble) return refuse("move_not_allowed", "These rules have no gambling on the stock");
  if (state.stock.length === 0)
    return refuse("move_not_allowed", "The stock is empty, so there is no card to gamble on");
  const [play] = state.offer || state.opening ? [] : legalPlays(state, seat);
  if (play) return refuse("move_not_allowed", `You may gamble only when stuck, and ${play.cards[0]} goes on the pile`);
  return refuse(
    "move_not_allowed",
    `You cannot gamble now: play ${demandOn(state, seat)}${state.offer ? ", or pass" : ""}`,
  );
}

function refuseFlip(seat: Seat, { slot }: Flip): Refusal | undefined {
  if (activeZone(seat) !== "faceDown") return refuse("wrong_zone", "Play out your hand and face-up cards first");
  const slots = faceDownSlots(seat);
  if (slots.includes(slot)) return undefined;
  return refuse("card_not_held", `Slot ${slot} holds no card: flip slot ${slots.join(" or ")}`);
}

/** Why the seat may not make this move, or undefined if it may. */
export function refusalOf(state: State, seatIndex: number, move: Move): Refusal | undefined {
  const seat = seatAt(state, seatIndex);
  if (state.phase === "finished") return refuse("game_over", "The game is over");
  if (!isIn(seat)) return refuse("not_your_turn", `You are out of this game, in place ${seat.place}`);
  if (move.type === "resign") return undefined;
  if (move.type === "arrange") {
    return state.phase === "setup" ? refuseArrange(state, seat, move) : refuse("wrong_phase", "Set-up is over");
  }
  if (state.phase === "setup") return refuse("wrong_phase", "Play starts once everyone has arranged their cards");
  if (state.turn !== seatIndex) return refuse("not_your_turn", `It is seat ${state.turn}'s turn: wait for yours`);
  switch (move.type) {
    case "play":
      return refusePlay(state, seat, move);
    case "pickup":
      return refusePickup(state, seat, move);
    case "flip":
      return refuseFlip(seat, move);
    case "gamble":
      return refuseGamble(state, seat);
    case "pass":
      return state.offer ? undefined : refuse("move_not_allowed", "Only an offer can be passed, and none is open");
  }
}
