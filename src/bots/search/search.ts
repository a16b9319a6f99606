import type { Dice } from "../dice.ts";
import type { Option } from "../policy/options.ts";
import type { Position } from "../position.ts";
import { Playouts } from "./playouts.ts";
import { isOpen, Proof } from "./proof.ts";
import { race } from "./race.ts";
import { Tree } from "./tree.ts";

export interface Searched {
  readonly best: Option | undefined;
  readonly work: number;
}

/** What `expert` spends of its allowance while cards are still drawn, and later on looking for a sure win. */
const SHARES = { drawing: 1 / 5, proof: 1 / 30 };

export function searchFlat(
  position: Position,
  options: Option[],
  allowance: number,
  dice: Dice,
  tree?: Tree,
): Searched {
  const playouts = new Playouts(position, dice, tree);
  return { best: race(options, playouts, allowance), work: playouts.work };
}

export function searchDeep(position: Position, options: Option[], allowance: number, dice: Dice): Searched {
  const { game, policy } = position;
  // While cards are drawn a position seldom comes twice, so a tree would learn little.
  if (game.stockCount > 0) return searchFlat(position, options, SHARES.drawing * allowance, dice);
  const proof = new Proof(game, SHARES.proof * allowance);
  const sure = isOpen(game) ? proof.sureWin(options) : undefined;
  if (sure) return { best: sure, work: proof.work };
  const { best, work } = searchFlat(position, options, allowance - proof.work, dice, new Tree(policy));
  return { best, work: work + proof.work };
}
