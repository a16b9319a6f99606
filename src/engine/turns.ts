import { rankIndex, rankOf } from "./cards.ts";
import { powersOf } from "./rules.ts";
import { isIn, type State, seatAt, waitingOn } from "./state.ts";

function nextSeatIn(state: State, from: number): number {
  const count = state.seats.length;
  const next = (from + state.direction + count) % count;
  return isIn(seatAt(state, next)) ? next : nextSeatIn(state, next);
}

function lowestPlainRank(state: State, seat: number): number {
  const plain = seatAt(state, seat).hand.filter((card) => powersOf(state.rules, rankOf(card)).length === 0);
  return Math.min(...plain.map(rankIndex));
}

function starter(state: State): number {
  const candidates = state.seats
    .map((_, step) => (state.firstSeat + step) % state.seats.length)
    .filter((seat) => isIn(seatAt(state, seat)));
  const byCard = state.rules.starter === "lowestCard";
  return candidates.reduce((best, seat) =>
    byCard && lowestPlainRank(state, seat) < lowestPlainRank(state, best) ? seat : best,
  );
}

export function startPlayIfReady(state: State): void {
  if (state.phase !== "setup" || waitingOn(state).length > 0) return;
  state.phase = "playing";
  state.turn = starter(state);
}

export function cancelWhatIsOwed(state: State): void {
  state.extraGoes = 0;
  state.pendingSkips = 0;
}

/** Gives the next go to whoever is owed it, and returns the seats passed over. */
export function passTurn(state: State, mover: number): number[] {
  if (state.phase !== "playing") return [];
  if (state.extraGoes > 0) {
    state.extraGoes--;
    return [];
  }
  const skipped: number[] = [];
  let next = nextSeatIn(state, mover);
  while (state.pendingSkips > 0 && next !== mover) {
    skipped.push(next);
    state.pendingSkips--;
    next = nextSeatIn(state, next);
  }
  state.turn = next;
  return skipped;
}
