export type RefusalCode =
  | "game_over"
  | "wrong_phase"
  | "not_your_turn"
  | "already_arranged"
  | "card_not_held"
  | "wrong_zone"
  | "mixed_ranks"
  | "card_not_playable"
  | "pickup_not_allowed";

/** Why a move was not made. The detail names no card that the mover cannot see. */
export interface Refusal {
  readonly ok: false;
  readonly code: RefusalCode;
  readonly detail: string;
}

export const refuse = (code: RefusalCode, detail: string): Refusal => ({ ok: false, code, detail });

/** What is wrong with a set of rules or a deal, and where in it. */
export interface Flaw {
  readonly path: readonly string[];
  readonly detail: string;
}
