import { mix } from "../dice.ts";
import { habitStep } from "../policy/habit.ts";
import { POINTS, type Policy } from "../policy/policy.ts";
import { lowestRank, withoutLowest } from "../sim/bits.ts";
import type { Game } from "../sim/game.ts";
import type { Player } from "../sim/player.ts";
import { playStep, type Step } from "../sim/steps.ts";
import { shareOfWin } from "./share.ts";
import { Tallies } from "./tallies.ts";

/** The policy alone plays a position until it has been met this often. */
const FIRST_VISITS = 4;

/** A step starts with this many playouts' worth of its position's usual result. */
const USUAL_PLAYOUTS = 2;

/** How much a step's promise is raised for being little tried, and for being liked by the policy. */
const CURIOSITY = 0.25;
const TRUST = 0.08;

/** The work of weighing one step, in moves. */
const STEP_WORK = 1;

/** Tells positions apart by what the mover knows and nothing else, so that no choice rests on a guessed card. */
function keyOf(game: Game): number {
  const { mover } = game;
  let key = mix(game.playable | (game.topRank << 14) | (game.run << 18) | (game.stockCount << 22), game.pile.digest);
  key = mix(key + (game.extraGoes | (game.pendingSkips << 8)), mover.hand.digest);
  for (let player = mover, count = game.players.length; count > 0; player = game.after(player), count--) {
    key = mix(mix(key + (player.hand.size | (player.faceDownCount << 8)), player.seen.digest), player.faceUp.digest);
  }
  return key;
}

/** Monte Carlo tree search: in positions met again and again, each player learns to improve on the policy. */
export class Tree {
  work = 0;
  private readonly policy: Policy;
  private readonly tallies = new Tallies();
  /** The tallies met in this playout, and whose each one is. */
  private readonly path: number[] = [];
  private readonly owners: Player[] = [];
  private depth = 0;

  constructor(policy: Policy) {
    this.policy = policy;
  }

  /** Plays on as far as the first position that is too new to have an opinion on. */
  descend(game: Game, horizon: number): void {
    this.depth = 0;
    while (!game.isOver && game.movesLeft > horizon) {
      const { mover } = game;
      const options = mover.active.ranks & game.playable;
      const hasChoice = options !== 0 && (withoutLowest(options) !== 0 || mover.active.count(lowestRank(options)) > 1);
      if (mover.playsByHabit || !hasChoice) {
        game.take(habitStep(game));
        continue;
      }
      const key = keyOf(game);
      const position = this.visit(key, mover);
      if (this.tallies.visits(position) <= FIRST_VISITS) return;
      const step = this.choose(game, key, position);
      this.visit(mix(key, step), mover);
      game.take(step);
    }
  }

  credit(ended: Game): void {
    for (let index = 0; index < this.depth; index++) {
      this.tallies.addWins(this.path[index] ?? 0, shareOfWin(ended, this.owners[index] ?? ended.mover));
    }
  }

  /** The visit counts at once as a loss, which steers a playout out of a circle. */
  private visit(key: number, owner: Player): number {
    const tally = this.tallies.visit(key);
    this.path[this.depth] = tally;
    this.owners[this.depth++] = owner;
    this.work += STEP_WORK;
    return tally;
  }

  private choose(game: Game, key: number, position: number): Step {
    const { policy, tallies } = this;
    const cards = game.mover.active;
    const options = cards.ranks & game.playable;
    const topScore = policy.scoreOf(policy.bestRank(game, cards, options));
    const usual = tallies.wins(position) / (tallies.visits(position) - 1);
    const curiosity = CURIOSITY * Math.sqrt(Math.log(tallies.visits(position)));
    let best = 0;
    let mostPromise = -Infinity;
    for (let rest = options; rest !== 0; rest = withoutLowest(rest)) {
      const rank = lowestRank(rest);
      for (let count = cards.count(rank); count > 0; count--) {
        const step = playStep(rank, count);
        const tally = tallies.find(mix(key, step));
        const weight = tallies.visits(tally) + USUAL_PLAYOUTS;
        const liking = (policy.scorePlay(game, cards, step) - topScore) / POINTS;
        const promise =
          (tallies.wins(tally) + USUAL_PLAYOUTS * usual) / weight + (curiosity + TRUST * liking) / Math.sqrt(weight);
        if (promise > mostPromise) {
          mostPromise = promise;
          best = step;
        }
        this.work += STEP_WORK;
      }
    }
    return best;
  }
}
