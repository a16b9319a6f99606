import { expect, test } from "vitest";
import { dayOf } from "../../src/web/app/words.ts";
import { awayLabel } from "../../src/web/away/words.ts";

const BACK = "2031-01-04T12:00:00.000Z";
const GAME = { turnSeconds: 86_400, allowAway: true, you: 0, waitingOn: [1], seats: [{}, { awayUntil: BACK }] };

test.each([
  [{}, "Away"],
  [{ you: 1 }, "Away"],
  [{ waitingOn: [0, 1] }, "No clock"],
  [{ waitingOn: [0] }, undefined],
  [{ allowAway: false }, undefined],
  [{ turnSeconds: 3600 }, undefined],
])("with %o, the clock's place says %s", (change, words) => {
  expect(awayLabel({ ...GAME, ...change })).toBe(words && `${words} until ${dayOf(BACK)}`);
});
