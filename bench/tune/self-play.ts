import type { Dice } from "../../src/bots/dice.ts";
import { Dealer } from "../../src/bots/sim/dealer.ts";
import { Game } from "../../src/bots/sim/game.ts";
import { Rulebook } from "../../src/bots/sim/rulebook.ts";
import { arrange, chooseStarter } from "../../src/bots/sim/setup.ts";
import { TABLE_CARDS } from "../../src/engine/rules.ts";
import { Learner } from "./learner.ts";
import type { Setting } from "./settings.ts";

const MOVE_LIMIT = 250;

/** What each move of a game costs every player, in wins. Without it, whoever is behind learns to stall. */
const MOVE_COST = 0.002;

function undealtGame({ rules, seatCount }: Setting): Game {
  const game = new Game(new Rulebook(rules), seatCount);
  for (const player of game.players) {
    player.hand.size = rules.handSize + TABLE_CARDS;
    player.faceDownCount = TABLE_CARDS;
  }
  game.stockCount = game.book.deck.size - seatCount * game.mover.cardCount;
  game.movesLeft = MOVE_LIMIT;
  return game;
}

/** Plays the policy against itself, and returns for each worth how raising it would have helped. */
export function selfPlay(setting: Setting, worths: Int16Array, games: number, dice: Dice): Float64Array {
  const gradient = new Float64Array(worths.length);
  const undealt = undealtGame(setting);
  const anyCards = undealt.players.map(({ hand }) => new Array<number>(hand.size).fill(0));
  const dealer = new Dealer(undealt, anyCards, dice);
  const game = new Game(undealt.book, setting.seatCount);
  const learners = new Map(game.players.map((player) => [player, new Learner(worths, gradient, dice)]));

  let allMoves = 0;
  for (let played = 1; played <= games; played++) {
    dealer.deal(game);
    for (const [player, learner] of learners) arrange(player, learner.tryArrangement(player));
    game.mover = game.player(dice.below(setting.seatCount));
    chooseStarter(game);
    while (!game.isOver) game.take(learners.get(game.mover)?.tryStep(game) ?? 0);
    const moves = MOVE_LIMIT - game.movesLeft;
    allMoves += moves;
    const fairShare = game.mover.cardCount === 0 ? 1 / setting.seatCount : 0;
    const delay = MOVE_COST * (moves - allMoves / played);
    for (const [player, learner] of learners) learner.learn(Number(player.cardCount === 0) - fairShare - delay);
  }
  return gradient;
}
