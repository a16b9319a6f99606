import type { Rules } from "../engine/index.ts";
import type { Settings } from "../model/game.ts";

export const TOURNAMENT_STATUSES = ["waiting", "playing", "finished", "cancelled"] as const;

export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

/** What the organizer chose at creation. It never changes. */
export interface Terms extends Pick<Settings, "preset" | "rated" | "onTimeout"> {
  rules: Rules;
  turnSeconds: number;
  allowAway: boolean;
  tableSize: number;
  roundCount: number;
  final: boolean;
  advance: "auto" | "manual";
}
