import { expect, test } from "vitest";
import { makeRules, PRESET_NAMES, RULE_SETS, summarizeRules } from "../../src/engine/index.ts";

const warningsOf = (choice) => summarizeRules(makeRules(choice)).warnings;

test.each([
  ...PRESET_NAMES,
  ...RULE_SETS.map(({ houseRules }) => houseRules),
  { burnRun: 6, decks: 2 },
  { preset: "standard", pickerLeads: true },
  { pickerLeads: true, powers: { Q: ["cover"], 2: ["wild", "reset", "again"] } },
])("%j draws no warning", (choice) => expect(warningsOf(choice)).toBeUndefined());

test.each([
  [{ preset: "standard", pickerLeads: true, powers: { 8: ["skip"] } }, "pickerLeads", /^When two are left.*an 8/],
  [{ pickerLeads: true, powers: { K: ["again"] } }, "pickerLeads", /^A player can keep the turn.*a king/],
  [{ burnRun: 6 }, "burnRun", /run of 6 can never be made: with 1 deck there are only 4/],
  [{ burnRun: null, runKeepsPowers: true }, "burnRun", /no run burns/],
  [{ preset: "standard", runSeesThrough: true }, "runSeesThrough", /there are none/],
  [{ preset: "standard", bottomCardCounts: true }, "bottomCardCounts", /no card is see-through/],
  [{ preset: "standard", faceUpToHand: true }, "pickupTakesFaceUp", /join your hand first/],
  [{ skipsCountMover: true }, "skipsCountMover", /no card skips/],
  [{ powersStack: true, powers: { 10: [] } }, "powersStack", /never add up/],
  [{ runKeepsPowers: true, powers: { 10: [] } }, "runKeepsPowers", /no powers to keep/],
  [{ wildFinish: false, powers: { 2: [], 10: [] } }, "wildFinish", /no card is wild/],
])("%j is warned of", (choice, option, text) => {
  expect(warningsOf(choice)).toEqual([{ option, text: expect.stringMatching(text) }]);
});
