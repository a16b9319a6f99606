import { type Memory, remember, type Sight, startMemory } from "../bots/memory.ts";
import { applyMove, type Card, type Move, type Outcome, type Refusal, type State, viewOf } from "../engine/index.ts";

/** A game as its referee holds it: the true state, and what anyone who watched it all would remember. */
export interface Table {
  readonly state: State;
  readonly memory: Memory;
}

export const openTable = (state: State): Table => ({ state, memory: startMemory(viewOf(state, null)) });

export function playAt(
  { state, memory }: Table,
  seat: number,
  move: Move,
): { ok: true; table: Table; outcome: Outcome } | Refusal {
  const result = applyMove(state, seat, move);
  if (!result.ok) return result;
  const { outcome } = result;
  return { ok: true, table: { state: result.state, memory: remember(memory, viewOf(state, null), outcome) }, outcome };
}

export const sightAt = ({ state, memory }: Table, seat: number): Sight => ({ view: viewOf(state, seat), memory });

/** Where the deck's cards lay before the first move. */
export interface Dealt extends Pick<State, "stock" | "turnedUp"> {
  seats: { hand: Card[]; faceUp: Card[]; faceDown: Card[] }[];
}

export const dealtCards = ({ seats, stock, turnedUp }: State): Dealt => ({
  seats: seats.map(({ hand, faceUp, faceDown }) => ({
    hand,
    faceUp,
    faceDown: faceDown.filter((card) => card !== null),
  })),
  stock,
  turnedUp,
});
