import { expect, test } from "vitest";
import { moveCode, readMove } from "../../src/engine/index.ts";
import { pickupOf } from "../../src/engine/moves.ts";

function reading(code, { hand = [], faceUp = [], legalMoves = [] }) {
  const read = readMove(code, { you: 0, hand, seats: [{ faceUp, faceDown: [] }], legalMoves });
  return read.ok ? moveCode(read.move) : read.detail;
}

const SETUP = [{ type: "arrange", faceUp: [] }];

test.each([
  ["3 3s", ["3C", "3D", "3S"], [], '"3C 3S" or "3C 3D 3S"'],
  ["play 4 4S", ["4C", "4D", "4H", "4S"], [], '"4C 4S" or "4C 4D 4H 4S"'],
  ["2 9s", ["2C", "9D", "9S"], [], '"2C 9S" or "9D 9S"'],
  ["2 9s K", ["2C", "9D", "9S", "KC"], SETUP, '"2C 9S KC" or "9D 9S KC"'],
])("%j from %j is refused with both of its meanings", (code, hand, legalMoves, meanings) => {
  expect(reading(code, { hand, legalMoves })).toContain(`could mean ${meanings}`);
});

test.each([
  ["3 3s", ["3C", "3S"], [], "play 3C 3S"],
  ["2 2s", ["2C", "2D", "2S"], [], "play 2C 2S"],
  ["3c 3s", ["3C", "3D", "3S"], [], "play 3C 3S"],
  ["3 3s K", ["3C", "3D", "3S", "KC"], SETUP, "arrange 3C 3S KC"],
])("%j from %j has one meaning", (code, hand, legalMoves, meaning) => {
  expect(reading(code, { hand, legalMoves })).toBe(meaning);
});

test("a bare pickup takes the face-up card if there is no choice of one", () => {
  const pickups = (...cards) => ({ faceUp: cards, legalMoves: cards.map((card) => pickupOf([card])) });
  expect(reading("pickup", pickups("4C"))).toBe("pickup 4C");
  expect(reading("pickup", pickups("4C", "5D"))).toBe("pickup");
});
