import type { RankMask } from "../../engine/cards.ts";
import { RANKS } from "../../engine/index.ts";
import { ranksFrom, ranksUpTo } from "../../engine/rulebook.ts";
import { has, lowestRank, NO_RANK } from "./cards.ts";
import { OPENING } from "./moves.ts";
import type { SimRules } from "./rules.ts";
import type { SimSeat } from "./seat.ts";
import type { Simulator } from "./simulator.ts";
import { arrangedRank, type Step } from "./steps.ts";

const THREE_TO_ACE: RankMask = ranksFrom(RANKS.indexOf("3")) & ranksUpTo(RANKS.indexOf("A"));

/** A seat that has yet to arrange holds all its cards in hand. */
export function arrange(seat: SimSeat, step: Step, tableCards: number): void {
  for (let index = 0; index < tableCards; index++) {
    seat.release(arrangedRank(step, index), 1);
    seat.faceUp.add(arrangedRank(step, index), 1);
  }
}

const lowest = (ranks: RankMask): number => lowestRank(ranks | (1 << NO_RANK));

/** As in the engine, the lowest claim starts. */
function claimOf({ rules, plain, wild }: SimRules, { hand, faceUp }: SimSeat, dealtFaceUp: RankMask): number {
  switch (rules.starter) {
    case "random":
      return NO_RANK;
    case "lowestCard":
      return lowest(hand.ranks & plain);
    case "lowestNotWild":
      return lowest(hand.ranks & ~wild);
    case "lowestFaceUp":
      return lowest(faceUp.ranks & THREE_TO_ACE);
    case "dealtFaceUp":
      return Math.min(2 * lowest(dealtFaceUp & THREE_TO_ACE), 2 * lowest(hand.ranks & THREE_TO_ACE) + 1);
  }
}

function turnUp(sim: Simulator): void {
  const { rules, wild, burn, handOver } = sim.book;
  for (let turns = rules.turnUp !== "none"; turns && sim.stockCount > 0; ) {
    const rank = sim.draw();
    if (has(burn | handOver, rank)) sim.burned.add(rank, 1);
    else sim.pile.lay(rank, 1);
    turns = rules.turnUp === "notWild" && has(wild, rank) === 1;
  }
}

/** Until play starts, the mover is the seat that the deal drew to go first. `dealtFaceUp` is by seat. */
export function startPlay(sim: Simulator, dealtFaceUp: readonly RankMask[]): void {
  let bestClaim = Infinity;
  for (let seat = sim.mover, left = sim.seats.length; left > 0; seat = seat.next, left--) {
    const claim = claimOf(sim.book, seat, dealtFaceUp[seat.index] ?? 0);
    if (seat.outOf !== 0 || claim >= bestClaim) continue;
    sim.mover = seat;
    bestClaim = claim;
  }
  turnUp(sim);
  if (sim.book.rules.opening === "any" || bestClaim === NO_RANK) return;
  sim.constraint = OPENING;
  sim.requiredRank = bestClaim;
}
