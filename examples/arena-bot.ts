// A bot of your own for the arena: npm run arena -- examples/arena-bot.ts lowest
import { lowest, type Sight } from "../src/bots/index.ts";
import { type Move, rankOf } from "../src/engine/index.ts";

/** Plays its lowest card, but holds back the other copies of an ace while there is a stock. */
export default function choose(sight: Sight): Move {
  const move = lowest(sight);
  if (move.type !== "play" || sight.view.stockCount === 0) return move;
  return move.cards.every((card) => rankOf(card) === "A") ? { type: "play", cards: move.cards.slice(0, 1) } : move;
}
