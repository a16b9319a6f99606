import { rankIndex } from "../../engine/cards.ts";
import type { View } from "../../engine/index.ts";
import { seatAt } from "../../engine/state.ts";
import { type Letters, rankAt } from "../letters.ts";
import type { Sight } from "../memory.ts";
import type { Cards } from "./cards.ts";
import type { Game } from "./game.ts";
import type { Player } from "./player.ts";

/** The seats still in, counting up from the viewer's: `players[i]` of a loaded game sits in `seatsIn(view)[i]`. */
export function seatsIn({ seats, you }: View): number[] {
  const order: number[] = [];
  for (let step = 0; step < seats.length; step++) {
    const seat = ((you ?? 0) + step) % seats.length;
    if (seats[seat]?.place === null) order.push(seat);
  }
  return order;
}

/** Sets out what the sight shows. Unseen cards are only counted, until a `Dealer` guesses them. */
export function load(game: Game, sight: Sight): void {
  const { view } = sight;
  const seats = seatsIn(view);
  for (const [index, seat] of seats.entries()) loadPlayer(game.player(index), sight, seat);
  game.clearPile();
  for (const card of view.pile) game.lay(rankIndex(card), 1);
  loadLetters(game.burned, sight.memory.burned);
  game.mover = game.player(view.turn === null ? 0 : seats.indexOf(view.turn));
  game.stockCount = view.stockCount;
  game.reversed = view.direction === -1;
  game.extraGoes = view.extraGoes;
  game.pendingSkips = view.pendingSkips;
  game.movesLeft = view.rules.maxMoves - view.moveCount;
}

function loadLetters(cards: Cards, letters: Letters): void {
  cards.clear();
  for (let index = 0; index < letters.length; index++) cards.add(rankAt(letters, index), 1);
}

function loadPlayer(player: Player, { view, memory }: Sight, seat: number): void {
  const { handCount, faceUp, faceDown } = seatAt(view, seat);
  const { hand, seen } = player;
  loadLetters(seen, seatAt(memory, seat)[0]);
  hand.clear();
  if (seat === view.you) hand.addCards(view.hand ?? []);
  else hand.addAll(seen);
  hand.size = handCount;
  player.faceUp.clear();
  if (view.phase === "setup" && view.waitingOn.includes(seat)) {
    hand.addCards(faceUp);
    seen.addCards(faceUp);
  } else {
    player.faceUp.addCards(faceUp);
  }
  player.faceDownCount = faceDown.length;
}
