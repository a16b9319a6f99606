import { applyMove, PRESETS, randomDeal, startGame, viewOf, waitingOn } from "../engine/index.ts";
import { Dice } from "./dice.ts";
import { rankMoves } from "./hint.ts";
import { decide } from "./levels.ts";
import { remember, startMemory } from "./memory.ts";

/** Enough of each preset's game to reach its ending, and enough search in each move for V8 to optimise it. */
const MOVES = 80;
const WORK = 2000;

/**
 * Compiles the presets' tables and runs the search until it is fast, by playing a short game of each. A program can call it
 * before it times its first move. It changes no later decision.
 */
export function warmUp(): void {
  const dice = new Dice(0);
  for (const rules of Object.values(PRESETS)) {
    let state = startGame(
      rules,
      2,
      randomDeal(rules, 2, (bound) => dice.below(bound)),
    );
    let memory = startMemory(viewOf(state, null));
    for (let moves = 0; moves < MOVES; moves++) {
      const [seat] = waitingOn(state);
      if (seat === undefined) break;
      const sight = { view: viewOf(state, seat), memory };
      if (state.stock.length === 0 && moves % 4 === 0) rankMoves(sight, WORK);
      const move = decide("hard", sight, 0, { hard: WORK, expert: 0 });
      const result = applyMove(state, seat, move);
      if (!result.ok) throw new RangeError(result.detail);
      memory = remember(memory, viewOf(state, null), result.outcome);
      state = result.state;
    }
  }
}
