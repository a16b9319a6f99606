import { type Card, rankIndex, without } from "./cards.ts";
import type { Arrange, Flip, Move, Pickup, Play } from "./moves.ts";
import { describeDemand, effectiveTop, hasRank, playableRanks } from "./pile.ts";
import { type Refusal, refuse } from "./result.ts";
import { TABLE_CARDS } from "./rules.ts";
import { activeZone, faceDownSlots, isIn, type Seat, type State, seatAt } from "./state.ts";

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

function refuseArrange(seat: Seat, { faceUp }: Arrange): Refusal | undefined {
  if (seat.arranged) return refuse("already_arranged", "You have arranged your cards: wait for the others");
  if (faceUp.length !== TABLE_CARDS) return refuse("wrong_zone", `Name exactly ${TABLE_CARDS} cards to lie face up`);
  return refuseUnheld(seat, faceUp);
}

function refusePlay({ rules, pile }: State, seat: Seat, { cards }: Play): Refusal | undefined {
  const zone = activeZone(seat);
  if (zone === "faceDown") return refuse("wrong_zone", FLIP_INSTEAD);
  const [first] = cards;
  if (first === undefined) return refuse("card_not_held", "Name at least one card to play");
  const unheld = refuseUnheld(seat, cards);
  if (unheld) return unheld;
  const [early] = without(cards, seat[zone]);
  if (early) return refuse("wrong_zone", `${early} is face up: play out your hand first`);
  const odd = cards.find((card) => rankIndex(card) !== rankIndex(first));
  if (odd) return refuse("mixed_ranks", `${first} and ${odd} differ in rank: play one rank at a time`);
  if (hasRank(playableRanks(rules, pile), first)) return undefined;
  const top = effectiveTop(rules, pile);
  return refuse("card_not_playable", `${first} cannot go on ${top}: play ${describeDemand(rules, top)}`);
}

function refusePickup({ rules, pile }: State, seat: Seat, { faceUp }: Pickup): Refusal | undefined {
  const zone = activeZone(seat);
  if (zone === "faceDown") return refuse("pickup_not_allowed", FLIP_INSTEAD);
  if (pile.length === 0) return refuse("pickup_not_allowed", "The pile is empty: play any card");
  const ranks = playableRanks(rules, pile);
  const playable = seat[zone].find((card) => hasRank(ranks, card));
  if (playable && !rules.voluntaryPickup) {
    return refuse("pickup_not_allowed", `You must play when you can, and ${playable} goes on the pile`);
  }
  const takesFaceUp = rules.pickupTakesFaceUp && zone === "faceUp";
  if (faceUp === undefined) {
    return takesFaceUp ? refuse("pickup_not_allowed", "Name a face-up card to take with the pile") : undefined;
  }
  if (!takesFaceUp) return refuse("wrong_zone", "No face-up card goes with this pickup: leave out faceUp");
  return refuseUnheld(seat, [faceUp]);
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
    return state.phase === "setup" ? refuseArrange(seat, move) : refuse("wrong_phase", "Set-up is over");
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
  }
}
