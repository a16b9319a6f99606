import { seatAt } from "../../engine/state.ts";
import type { Dice } from "../dice.ts";
import { habitStep } from "../policy/habit.ts";
import type { Policy } from "../policy/policy.ts";
import type { Position } from "../position.ts";
import { habitChance } from "../reading.ts";
import { Dealer } from "../sim/dealer.ts";
import { Game } from "../sim/game.ts";
import { seatsIn } from "../sim/load.ts";
import { arrange, chooseStarter } from "../sim/setup.ts";
import type { Step } from "../sim/steps.ts";
import { shareOfWin } from "./share.ts";
import type { Tree } from "./tree.ts";

/** A playout this long for each player is going round in circles. */
const HORIZON = 70;

// The work of what is not a move, in moves.
const WORK = { playout: 2, unseenCard: 0.1, arrangement: 30 };

/** Plays a position out to its end, over guesses at the unseen cards and at how each opponent plays. */
export class Playouts {
  moves = 0;
  private chores = 0;
  private readonly policy: Policy;
  private readonly dice: Dice;
  private readonly tree: Tree | undefined;
  private readonly dealer: Dealer;
  private readonly habitChances: readonly number[];
  private readonly isSetup: boolean;
  private readonly guess: Game;
  private readonly game: Game;

  constructor({ sight: { view, memory }, game, policy }: Position, dice: Dice, tree?: Tree) {
    const rivals = seatsIn(view)
      .slice(1)
      .map((seat) => seatAt(memory, seat));
    this.policy = policy;
    this.dice = dice;
    this.tree = tree;
    this.dealer = new Dealer(game, [[], ...rivals.map(([, lacks]) => lacks)], dice);
    this.habitChances = [0, ...rivals.map(habitChance)];
    this.isSetup = view.phase === "setup";
    this.guess = new Game(game.book, game.players.length);
    this.game = new Game(game.book, game.players.length);
  }

  get work(): number {
    return this.moves + this.chores + (this.tree?.work ?? 0);
  }

  guessAgain(): void {
    const { guess, dice } = this;
    this.dealer.deal(guess);
    this.chores += WORK.unseenCard * (guess.stockCount + 5 * guess.players.length);
    for (let index = 1; index < guess.players.length; index++) {
      const rival = guess.player(index);
      rival.playsByHabit = dice.fraction() < (this.habitChances[index] ?? 0);
      if (this.isSetup && rival.faceUp.size === 0) {
        arrange(rival, this.policy.arrangement(rival.hand));
        this.chores += WORK.arrangement;
      }
    }
    if (this.isSetup) guess.mover = guess.player(dice.below(guess.players.length));
  }

  /** The share of the win that `step` leads to in the present guess. */
  playOut(step: Step): number {
    const { game, policy, tree } = this;
    const me = game.player(0);
    game.copy(this.guess);
    if (this.isSetup) {
      arrange(me, step);
      chooseStarter(game);
    } else {
      game.take(step);
    }
    const start = game.movesLeft;
    const horizon = Math.max(0, start - HORIZON * game.players.length);
    tree?.descend(game, horizon);
    while (!game.isOver && game.movesLeft > horizon) {
      game.take(game.mover.playsByHabit ? habitStep(game) : policy.step(game));
    }
    this.moves += 1 + start - game.movesLeft;
    this.chores += WORK.playout;
    tree?.credit(game);
    return shareOfWin(game, me);
  }
}
