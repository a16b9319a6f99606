import { isIn, type State, seatAt } from "./state.ts";

/** The other seats still in, in the order of play from `from`. */
export function seatsAfter(state: State, from: number): number[] {
  const count = state.seats.length;
  return state.seats
    .map((_, step) => (from + step * state.direction + count) % count)
    .filter((seat) => seat !== from && isIn(seatAt(state, seat)));
}

export function nextSeatIn(state: State, from: number): number {
  const count = state.seats.length;
  const next = (from + state.direction + count) % count;
  return isIn(seatAt(state, next)) ? next : nextSeatIn(state, next);
}

export function cancelWhatIsOwed(state: State): void {
  state.extraGoes = 0;
  state.pendingSkips = 0;
}

/** Who plays after the mover's go, and the seats passed over on the way. */
export function nextTurn(state: State, mover: number): { turn: number; skipped: number[] } {
  const skipped: number[] = [];
  if (state.extraGoes > 0) return { turn: mover, skipped };
  let turn = nextSeatIn(state, mover);
  while (skipped.length < state.pendingSkips && (turn !== mover || state.rules.skipsCountMover)) {
    skipped.push(turn);
    turn = nextSeatIn(state, turn);
  }
  return { turn, skipped };
}

/** Gives the next go to whoever is owed it, and returns the seats passed over. */
export function passTurn(state: State, mover: number): number[] {
  if (state.phase !== "playing") return [];
  const { turn, skipped } = nextTurn(state, mover);
  state.turn = turn;
  state.extraGoes = Math.max(0, state.extraGoes - 1);
  state.pendingSkips -= skipped.length;
  return skipped;
}

/** Gives the lead to whoever has it after a pickup. */
export function passLead(state: State, picker: number): void {
  if (state.phase !== "playing" || state.rules.pickerLeads) return;
  const { lastLayer = picker } = state;
  state.turn = lastLayer !== picker && isIn(seatAt(state, lastLayer)) ? lastLayer : nextSeatIn(state, picker);
}
