import type { Move } from "../../engine/index.ts";
import type { Dice } from "../dice.ts";
import type { Position } from "../position.ts";
import { type Step, stepOf } from "../sim/steps.ts";
import { forcedStep } from "./habit.ts";
import { POINTS } from "./policy.ts";

/** A legal move and the policy's liking for it, as the logarithm of its odds. */
export interface Option {
  readonly move: Move;
  readonly step: Step;
  readonly liking: number;
}

/** The liking for any pickup but the usual forced one. The policy never makes these, but search may. */
const ODD_PICKUP = -8;

export function optionsAt({ sight: { view }, game, policy }: Position): Option[] {
  const cards = game.player(0).active;
  const playable = view.phase === "playing" ? cards.ranks & game.playable : 0;
  const best = playable === 0 ? 0 : policy.scoreOf(policy.bestRank(game, cards, playable));
  const options: Option[] = [];
  for (const move of view.legalMoves) {
    const step = stepOf(move);
    let liking = playable === 0 && step === forcedStep(game) ? 0 : ODD_PICKUP;
    if (move.type === "arrange") liking = policy.scoreArrangement(cards, step) / POINTS;
    if (move.type === "play") liking = (policy.scorePlay(game, cards, step) - best) / POINTS;
    options.push({ move, step, liking });
  }
  return options;
}

/** Draws a move by the policy's odds, evened out by `whim`. It never picks up by choice. */
export function drawMove(options: readonly Option[], whim: number, dice: Dice): Move | undefined {
  let drawn: Move | undefined;
  let most = -Infinity;
  for (const { move, liking } of options) {
    if (move.type === "pickup" && liking < 0) continue;
    const appeal = liking - whim * Math.log(-Math.log(dice.fraction()));
    if (appeal <= most) continue;
    drawn = move;
    most = appeal;
  }
  return drawn;
}
