import { expect, test } from "vitest";
import { exclaim, narrate } from "../../src/web/table/narrate.ts";

const game = { you: 0, seats: ["North", "Easy bot", "Easy bot", "West"].map((name, seat) => ({ name, seat })) };
const plain = { seat: 3, turn: 0, timedOut: false, burned: 0, reversed: false, skipped: [], place: null };

test.each([
  [{ type: "play", cards: ["8C"], seat: 0, turn: 1 }, "You played an 8.", ""],
  [{ type: "play", cards: ["4C"], turn: 3 }, "West played a 4.", "Go again!"],
  [
    { type: "play", cards: ["JK", "JK"], skipped: [0, 1] },
    "West played two jokers and skipped you and Easy bot 1.",
    "Skip!",
  ],
  [
    { type: "flip", card: "10C", pickedUp: 0, burned: 5, place: 2 },
    "West turned over a 10, burned the pile and went out 2nd.",
    "Burn! Out!",
  ],
  [
    { type: "flip", card: "AC", pickedUp: 4, seat: 2 },
    "Easy bot 2 turned over an ace and picked up 4 cards.",
    "Picked up 4",
  ],
  [{ type: "pickup", pickedUp: 1, timedOut: true }, "West ran out of time and picked up 1 card.", "Picked up 1"],
  [{ type: "resign", burned: 9, place: 4 }, "West resigned.", ""],
  [{ type: "leave", cancelled: false }, "A player left.", ""],
])("%j is told as %j", (fields, line, cry) => {
  const event = { ...plain, ...fields };
  expect([narrate(game, event), exclaim(event)]).toEqual([line, cry]);
});
