import { describe, expect, test } from "vitest";
import { applyMove, legalMoves, makeRules, sortCards, startGame } from "../../src/engine/index.ts";
import { cards, parseStep, playSteps, position } from "../support/positions.ts";
import housePlaythroughs from "../vectors/house-playthroughs.json";
import houseRuleCases from "../vectors/house-rule-cases.json";
import morePlaythroughs from "../vectors/more-playthroughs.json";
import moreRuleCases from "../vectors/more-rule-cases.json";
import playthroughs from "../vectors/playthroughs.json";
import ruleCases from "../vectors/rule-cases.json";

const placesOf = (state) => state.seats.map((seat) => seat.place);

describe("rule cases", () => {
  test.each([...ruleCases.cases, ...houseRuleCases.cases, ...moreRuleCases.cases])("$name", (ruleCase) => {
    const result = playSteps(position(ruleCase), ruleCase.moves);
    const { hand, ...expected } = ruleCase.expect;
    if (expected.refused) return expect(result.code).toBe(expected.refused);
    const { state } = result;
    expect({
      ...state,
      pile: state.pile.join(" "),
      places: placesOf(state),
      offer: state.offer?.kind ?? null,
    }).toMatchObject(expected);
    if (hand) expect(sortCards(state.seats[0].hand)).toEqual(sortCards(cards(hand)));
  });
});

describe("playthroughs", () => {
  test.each([...playthroughs.games, ...housePlaythroughs.games, ...morePlaythroughs.games])(
    "game %# with $seats seats",
    (game) => {
      let state = startGame(makeRules(game.rules), game.seats, { deck: cards(game.deck), firstSeat: game.firstSeat });
      for (const step of game.steps) {
        const [text] = step.split(" / ");
        const { seat, move } = parseStep(text);
        const choices = move.type === "arrange" ? "-" : legalMoves(state, seat).length;
        const result = applyMove(state, seat, move);
        expect(result.detail, step).toBeUndefined();
        state = result.state;
        const hands = state.seats.map(({ hand }) => hand.length);
        expect(`${text} / ${choices} / ${state.turn ?? "-"} ${state.pile.length} ${hands}`).toBe(step);
      }
      expect(placesOf(state)).toEqual(game.places);
    },
  );
});
