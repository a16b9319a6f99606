import { type Card, groupByRank, sortCards } from "./cards.ts";
import type { Move } from "./moves.ts";
import { hasRank, playableRanks } from "./pile.ts";
import { TABLE_CARDS } from "./rules.ts";
import { activeZone, faceDownSlots, type State, seatAt, waitingOn } from "./state.ts";

/** Each way to choose `count` of the sorted cards, with copies of one code not told apart. */
function choices(cards: readonly Card[], count: number): Card[][] {
  if (count === 0) return [[]];
  return cards.flatMap((card, index) =>
    card === cards[index - 1] ? [] : choices(cards.slice(index + 1), count - 1).map((rest) => [card, ...rest]),
  );
}

/** One entry per arrangement, per rank and count, or per slot. Resigning is not listed. */
export function legalMoves(state: State, seatIndex: number): Move[] {
  if (!waitingOn(state).includes(seatIndex)) return [];
  const { rules, pile } = state;
  const seat = seatAt(state, seatIndex);
  if (state.phase === "setup") {
    return choices(sortCards([...seat.hand, ...seat.faceUp]), TABLE_CARDS).map((faceUp) => ({
      type: "arrange",
      faceUp,
    }));
  }

  const zone = activeZone(seat);
  if (zone === "faceDown") return faceDownSlots(seat).map((slot) => ({ type: "flip", slot }));

  const playable = playableRanks(rules, pile);
  const groups = groupByRank(seat[zone]);
  const plays: Move[] = [];
  for (const group of groups.filter(([card]) => hasRank(playable, card))) {
    for (let count = 1; count <= group.length; count++) plays.push({ type: "play", cards: group.slice(0, count) });
  }
  if (pile.length === 0 || (plays.length > 0 && !rules.voluntaryPickup)) return plays;
  if (zone === "hand" || !rules.pickupTakesFaceUp) return [...plays, { type: "pickup" }];
  return [...plays, ...groups.map(([faceUp]): Move => ({ type: "pickup", faceUp }))];
}
