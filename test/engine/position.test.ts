import fc from "fast-check";
import { expect, test } from "vitest";
import {
  applyMove,
  describeOutcome,
  describePosition,
  mustPlay,
  PRESET_NAMES,
  PRESETS,
  readMove,
  viewOf,
} from "../../src/engine/index.ts";
import { randomGame, tables } from "../support/random-games.ts";

function positionOf(state, you, name) {
  const view = viewOf(state, you);
  const seats = view.seats.map((seat) => ({ ...seat, name }));
  return { ...view, seats, status: view.phase, version: 1999, mustPlay: mustPlay(view) };
}

test.each(PRESET_NAMES)("a two-seat position under %s is under 800 bytes, whatever the names", (preset) => {
  for (const name of ["Ada", "👨‍👩‍👧‍👦".repeat(40)]) {
    const latest = [];
    for (const { after: state, outcome } of randomGame({ rules: PRESETS[preset], seatCount: 2, seed: name.length })) {
      latest.push(describeOutcome(outcome, [name, name]));
      const text = describePosition(positionOf(state, state.turn, name), latest.slice(-3));
      expect(Buffer.byteLength(text)).toBeLessThan(800);
      if (name === "Ada") expect(text).toContain(latest.at(-1));
    }
  }
});

test("whatever a position says to type is a legal move, under any rules", () => {
  let typed = 0;
  const check = (table) => {
    for (const { after: state } of randomGame({ ...table, rules: { ...table.rules, maxMoves: 80 } })) {
      if (state.phase !== "playing") continue;
      const position = positionOf(state, state.turn, "Ada");
      const [, choices] = /You may type: (.*?)( \(.*)?$/.exec(describePosition(position));
      for (const choice of choices.split(", ")) {
        expect(applyMove(state, state.turn, readMove(choice, position).move).ok, choice).toBe(true);
        typed++;
      }
    }
  };
  fc.assert(fc.property(tables, check), { seed: 3, numRuns: 40 });
  expect(typed).toBeGreaterThan(1000);
});
