import fc from "fast-check";
import { expect, test } from "vitest";
import { applyMove, makeRules, moveCode, viewOf } from "../../src/engine/index.ts";
import { setName } from "../../src/web/cards/cards.ts";
import { cardsNamed, cardsOf, withinReach } from "../../src/web/play/choice.ts";
import { buttonsOf, chosenIn, isDoubleTap, respond } from "../../src/web/play/gestures.ts";
import { goesOwed } from "../../src/web/play/instructions.ts";
import { sceneOf } from "../../src/web/table/scene.ts";
import { randomGame, tables } from "../support/random-games.ts";

function positionOf(state, seat) {
  const view = viewOf(state, seat);
  const game = { ...view, seats: view.seats.map((cards, index) => ({ ...cards, seat: index })) };
  return { game, moves: game.legalMoves, reach: withinReach(sceneOf(game, []).seats[seat], game.legalMoves) };
}

/** The page notes the keyboard's focus itself, since that is never a move. */
const react = (position, choice, gesture) =>
  gesture.type === "focus" ? { choice: { ...choice, focused: gesture.held } } : respond(position, choice, gesture);

/** One thing that a hand might do, as the gestures that the page reports for it. */
function randomAction({ reach }, random) {
  const pick = (items) => items[random(items.length)];
  const held = pick(reach);
  const target = pick(["pile", "centre", "hand", undefined, pick(reach).key, pick(reach).key]);
  return pick([
    [{ type: "tap", held }],
    [{ type: "tap", held }],
    [{ type: "enter", held }],
    [{ type: "focus", held }],
    [
      { type: "lift", held },
      { type: "drop", target },
    ],
    [{ type: "dropStock", target }],
    [{ type: "tapPile" }],
    [{ type: "press", button: pick(["play", "pickup", "pass", "gamble"]) }],
  ]);
}

/** The kinds of move that a player may mean by the gesture. */
function meantBy({ type, target, button }, { moves }) {
  const laid = moves.some((move) => move.type === "play") ? "play" : "pickup";
  if (type === "enter" || (type === "drop" && ["pile", "centre"].includes(target))) return laid;
  return { press: button, tapPile: "play", dropStock: target === "pile" && "gamble" }[type];
}

test("whatever the taps, drags and keys, the move sent is legal, and is the one that its button names", () => {
  const sent = new Set();
  const property = fc.property(tables, (table) => {
    for (const { before: state, random } of randomGame({ ...table, rules: { ...table.rules, maxMoves: 80 } })) {
      if (state.phase !== "playing") continue;
      const position = positionOf(state, state.turn);
      if (position.reach.length === 0) continue;
      let choice = {};
      for (const gesture of Array.from({ length: 12 }, () => randomAction(position, random)).flat()) {
        const shown = choice;
        const response = react(position, choice, gesture);
        const { move } = response;
        choice = response.choice;
        if (!move) continue;
        sent.add(gesture.type).add(move.type);
        expect(move.type).toBe(meantBy(gesture, position));
        expect(applyMove(state, state.turn, move).ok).toBe(true);
        const [cards, raised] = [cardsNamed(move), cardsOf(chosenIn(position, shown))];
        const { label } = buttonsOf(position, shown)[move.type];
        expect(label.replace(/^(Play|Add|Cut in with|Pick up( with)?|Pass|Gamble) ?/, "")).toBe(
          cards.length > 0 ? setName(cards) : "",
        );
        if (cards.length > 0 && raised.length > 0) expect(cards).toEqual(raised);
        else if (move.type === "play") expect(cards).toContain(shown.focused.card);
      }
    }
  });
  fc.assert(property, { numRuns: 30, seed: 26 });
  expect([...sent].sort().join()).toBe("drop,dropStock,enter,gamble,pass,pickup,play,press,tapPile");
});

/** Acts out steps such as "tap 5C" and "drag 5C 5D", and gives the Play button's words and any move sent. */
function actOut(hand, legal, steps, fields = {}) {
  const moves = legal.map((move) => (/\d/.test(move) ? { type: "play", cards: move.split(" ") } : { type: move }));
  const game = {
    rules: makeRules("classic"),
    pile: [],
    hand: hand.split(" "),
    legalMoves: moves,
    seats: [],
    ...fields,
  };
  const position = { game, moves, reach: withinReach({ hand: game.hand, stacks: [] }, moves) };
  const find = (card) => position.reach.find((held) => held.card === card);
  const gestures = steps.split(", ").flatMap((step) => {
    const [type, card, target] = step.split(" ");
    if (type !== "drag") return { type, held: find(card), target: card };
    return [
      { type: "lift", held: find(card) },
      { type: "drop", target: find(target)?.key ?? target },
    ];
  });
  const { choice, move } = gestures.reduce((last, next) => react(position, last.choice, next), { choice: {} });
  return move ? moveCode(move) : buttonsOf(position, choice).play.label;
}

test.each([
  ["drag 5C 5D, drag 5H 5C", "Play three 5s"],
  ["drag 5C 5D, drag 5H 5C, drag 5S 5H, drag 5D pile", "play 5C 5D 5H 5S"],
  ["tap 5C, tap 5D, tap 5D, enter 5D", "play 5C"],
  ["tap 5C, enter 9C", "play 5C"],
  ["focus 9C", "Play a 9"],
  ["focus 9C, enter 9C", "play 9C"],
  ["focus 9C, tapPile", "Play a 9"],
  ["focus 9C, tap 9C, tap 9C, enter 9C", "Play a 9"],
  ["tap 5C, tap 5D, drag 9C hand", "Play two 5s"],
  ["tap 5C, tap 3C", "Play a 5"],
  ["tap 5C, drag 3C pile", "Play a 5"],
  ["dropStock centre", "Play"],
  ["dropStock pile", "gamble"],
])("with four 5s, %s gives %j", (steps, outcome) => {
  const legal = ["5C", "5C 5D", "5C 5D 5H", "5C 5D 5H 5S", "9C", "gamble"];
  expect(actOut("3C 5C 5D 5H 5S 9C", legal, steps)).toBe(outcome);
});

test("reading the pile does not pick it up", () => {
  expect(actOut("3C", ["pickup"], "tapPile")).toBe("Play");
});

test.each(["tap 9C", "tapPile"])("during a cut-in, %s only reads a card", (steps) => {
  const offer = { kind: "cutIn", rank: "6" };
  expect(actOut("6C 6D 9C", ["6C 6D", "pass"], steps, { offer })).toBe("Cut in with two 6s");
});

test.each([
  [300, 5, true],
  [900, 5, false],
  [300, 60, false],
])("a tap %i ms and %i px from the last is its double: %s", (timeStamp, clientX, double) => {
  expect(isDoubleTap({ timeStamp: 0, clientX: 0, clientY: 0 }, { timeStamp, clientX, clientY: 0 })).toBe(double);
});

test.each([
  [{ extraGoes: 0, turn: 0 }, ""],
  [{ extraGoes: 2, turn: 0 }, "You have 2 more goes after this one."],
  [{ extraGoes: 1, turn: 1 }, "They have 1 more go after this one."],
])("goes owed in %j are counted", (game, words) => {
  expect(goesOwed({ you: 0, ...game })).toBe(words);
});
