import fc from "fast-check";
import {
  applyMove,
  legalMoves,
  makeRules,
  maxSeats,
  PRESET_NAMES,
  RANKS,
  randomDeal,
  startGame,
  waitingOn,
} from "../../src/engine/index.ts";

/** A repeatable `RandomBelow`. */
export function seeded(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(((state >> 32n) * BigInt(bound)) >> 32n);
  };
}

const powersFrom = (wild, pilePowers) =>
  fc
    .tuple(wild, fc.constantFrom(...pilePowers), fc.subarray(["again", "skip", "reverse"]))
    .map(([isWild, pile, turn]) => [
      ...(isWild ? ["wild"] : []),
      ...(pile ? [pile] : []),
      ...(pile === "mirror" ? [] : turn),
    ]);

const JOKER_POWERS = ["reset", "seeThrough", "mirror", "high", "burn"];
const rankPowers = powersFrom(fc.boolean(), [null, "lower", "noSpecials", ...JOKER_POWERS]);

export const houseRules = fc.record(
  {
    preset: fc.constantFrom(...PRESET_NAMES),
    decks: fc.integer({ min: 1, max: 2 }),
    jokers: fc.integer({ min: 0, max: 2 }),
    handSize: fc.integer({ min: 3, max: 7 }),
    setup: fc.constantFrom("choose", "swap"),
    starter: fc.constantFrom("random", "lowestCard"),
    burnRun: fc.option(fc.integer({ min: 3, max: 8 })),
    voluntaryPickup: fc.boolean(),
    pickupTakesFaceUp: fc.boolean(),
    powersStack: fc.boolean(),
    ending: fc.constantFrom("firstOut", "lastLeft"),
    maxMoves: fc.integer({ min: 50, max: 400 }),
    powers: fc
      .tuple(
        fc.dictionary(fc.constantFrom(...RANKS.slice(0, -1)), rankPowers),
        powersFrom(fc.constant(true), JOKER_POWERS),
      )
      .map(([ranks, joker]) => ({ ...ranks, joker })),
  },
  { requiredKeys: ["preset", "maxMoves", "powers"] },
);

/** Random house rules, a seat count that fits them and a seed. */
export const tables = fc.tuple(houseRules, fc.nat(6), fc.nat()).map(([choice, extra, seed]) => {
  const rules = makeRules(choice);
  return { rules, seatCount: 2 + (extra % (maxSeats(rules) - 1)), seed };
});

/** Plays random listed moves, and now and then resigns, yielding each step. */
export function* randomGame({ rules, seatCount, seed }) {
  const random = seeded(seed);
  const pick = (items) => items[random(items.length)];
  const deal = randomDeal(rules, seatCount, random);
  let state = startGame(rules, seatCount, deal);
  while (state.phase !== "finished") {
    const resigns = random(state.phase === "setup" ? 40 : 300) === 0;
    const stillIn = state.seats.flatMap((seat, index) => (seat.place === null ? [index] : []));
    const seat = pick(resigns ? stillIn : waitingOn(state));
    const move = resigns ? { type: "resign" } : pick(legalMoves(state, seat));
    const result = applyMove(state, seat, move);
    if (!result.ok) throw new Error(`A listed move was refused: ${result.detail}`);
    yield { deal, before: state, seat, move, outcome: result.outcome, after: result.state, random };
    state = result.state;
  }
}
