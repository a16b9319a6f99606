import { expect, test } from "vitest";
import { cards, move, play, seatPeople, startPlay } from "./support/games.ts";
import { eventually, inspectAtBothSizes, PHONE, useSite } from "./support/site.ts";
import {
  button,
  CORNER,
  cardsIn,
  dragToPile,
  held,
  log,
  press,
  prompt,
  selected,
  shown,
  sitDown,
  yourTurn,
} from "./support/table.ts";

const site = useSite();

const OWN = "3C 3D 3H AC AD AH 5C 5D 9C";
const OTHER = "4C 4D 4H KC KD KH 6C 8D QC";
const house = (options) => ({ preset: "classic", ...options });

test("a drawn card is added by drag, tap or keyboard, or passed", async () => {
  const rules = house({ playDrawn: true, burnRun: null, decks: 3 });
  const table = await startPlay(site, OWN, OTHER, { rules, stock: "9D 9H 9S 9C JS" });
  const page = await sitDown(site, table, PHONE);
  const offered = (card) => eventually(() => selected(page)).toEqual([card]);
  await dragToPile(page, held(page, "9C"));
  await offered("9D");
  expect(await prompt(page)).toContain("Add a 9, or pass.");
  await inspectAtBothSizes(page, "an offer");
  await dragToPile(page, held(page, "9D"));
  await offered("9H");
  await button(page, "Add a 9").tap();
  await offered("9S");
  await press(page, "ArrowRight Enter");
  await offered("9C");
  await button(page, "Pass").tap();
  await shown(page, "Waiting for South");
  expect((await log(page)).slice(-2)).toEqual(["You added a 9 and drew another 9.", "You chose to add nothing."]);
});

test("a player cuts in with the cards that complete the run, and the others see who may", async () => {
  const third = "2C 2D 2H JC JD JH 6D 6H 6S";
  const table = await startPlay(site, "3C 3D 3H AC AD AH 6C 5D 9C", ["4C 4D 4H KC KD KH 7C 8D QC", third], {
    rules: house({ cutIn: true }),
  });
  await play(table.players[0], table.id, "6C");
  const watcher = await site.visit(table.path, { player: table.players[1] });
  await shown(watcher, "They may cut in with 6s.");
  const page = await sitDown(site, { ...table, players: [table.players[2]] }, PHONE);
  await inspectAtBothSizes(page, "a chance to cut in");
  await held(page, "6D").tap(CORNER);
  expect(await button(page, "Play").isDisabled()).toBe(true);
  await held(page, "6D").tap(CORNER);
  await button(page, "Cut in with three 6s").tap();
  await shown(watcher, "East cut in with three 6s, burned the pile");
});

test("a gamble is made by drag, tap or keyboard, and the replay follows it", async () => {
  const rules = house({ gamble: true, powers: { 6: ["again"], 8: ["again"] } });
  const table = await startPlay(site, OWN, OTHER, { rules, stock: "6S 8S 3S JS" });
  const page = await sitDown(site, table, PHONE);
  const stock = button(page, "The next card of the stock");
  await stock.tap();
  await shown(page, "To gamble, drag this card");
  await inspectAtBothSizes(page, "a gamble");
  await dragToPile(page, stock);
  await shown(page, "You gambled on a 6 and got another go.");
  await button(page, "Gamble").press("Enter");
  await shown(page, "You gambled on an 8 and got another go.");
  await button(page, "Gamble").tap();
  await shown(page, "You gambled on a 3 and had to pick up 3 cards.");

  await move(table.players[1], table.id, { type: "resign" });
  await shown(page, "The deal matches");
  await page.getByRole("link", { name: "Replay" }).tap();
  await page.getByRole("slider").press("End");
  await eventually(() => cardsIn(page, ".seat:first-child .card-row")).toEqual(cards("3S 5C 5D 6S 8S 9C"));
  expect((await cardsIn(page, ".open-stock"))[0]).toBe("JS");
});

test("a pile is handed over", async () => {
  const table = await startPlay(site, OWN, OTHER, { rules: house({ powers: { Q: ["handOver"] } }), stock: "JS JD" });
  await play(table.players[0], table.id, "5C 5D");
  const page = await site.visit(table.path, { player: table.players[0], pace: "0.5" });
  await shown(page, "Waiting for South");
  await play(table.players[1], table.id, "QC");
  await shown(page, "South played a queen, handed 2 cards to you");
  await eventually(() => cardsIn(page, ".hand")).toEqual(cards("5C 5D 9C JD JS"));
});

/** Four seats with rows of five take the whole deck, so there is no stock. The last two resign. */
async function withoutStock(options, own, other) {
  const rules = house({ tableCards: 5, setup: "none", ...options });
  const table = await seatPeople(site, {
    names: ["North", "South", "East", "West"],
    rules,
    front: cards(`${own} ${other}`),
  });
  for (const player of table.players.slice(2)) await move(player, table.id, { type: "resign" });
  return table;
}

test("face-up cards go with the last of the hand, and a set of them with a pickup", async () => {
  const table = await withoutStock(
    { playWithFaceUp: true, pickupTakesFaceUp: true, pickupTakesSet: true, burnRun: null },
    "2C 2D 2H 2S 3C 6C 6D 5S 8C 8D 5C 5D 5H",
    "3D 3H 3S 4C 4D KC KD KH KS QC AC AD AH",
  );
  const page = await sitDown(site, table, PHONE);
  expect(await prompt(page)).toContain("Face-up cards may go too.");
  await held(page, "5S").tap();
  await inspectAtBothSizes(page, "rows of five");
  await button(page, "Play four 5s").tap();
  await shown(page, "Waiting for South");
  await play(table.players[1], table.id, "AC");
  await shown(page, "Choose face-up cards of one rank");
  await press(page, "ArrowRight Space ArrowRight Space Enter");
  await shown(page, "You picked up 7 cards, including two 6s from the table.");
  expect(await cardsIn(page, ".own-side .stacks")).toEqual(cards("8C 8D"));
});

test.each([2, 5])("a row of %i is chosen and drawn for every seat", async (tableCards) => {
  const { id, players, path } = await seatPeople(site, { rules: house({ tableCards }) });
  const page = await site.visit(path, { player: players[0], ...PHONE });
  await shown(page, `Drag or tap ${tableCards} more.`);
  await press(page, `ArrowRight ${"End Enter ".repeat(tableCards - 1).trim()}`);
  await page.locator(".hand .held").last().tap();
  await inspectAtBothSizes(page, `set-up with ${tableCards}`);
  await button(page, "Start").tap();
  await shown(page, "Waiting for South");
  expect((await players[0].game(id)).seats[0].faceUp).toHaveLength(tableCards);
  expect(await page.locator(".seat .stack").count()).toBe(tableCards);
});

test("a forced opening is selected and explained", async () => {
  const rules = house({ starter: "lowestCard", opening: "allLowest" });
  const page = await sitDown(site, await startPlay(site, OWN, OTHER, { rules }));
  expect(await prompt(page)).toContain("You must open with your lowest: play two 5s.");
  await dragToPile(page, held(page, "5D"));
  await shown(page, "You played two 5s.");
});

test("the rules are listed with the changes first, and the last 20 moves are counted down", async () => {
  const table = await startPlay(site, OWN, OTHER, {
    rules: house({ maxMoves: 50, voluntaryPickup: true }),
    hints: false,
  });
  let game = await table.players[0].game(table.id);
  while (game.moveCount < 29) {
    const player = table.players[game.turn];
    const { legalMoves } = await player.game(table.id);
    ({ game } = await player.move(game, legalMoves.find(({ type }) => type === "pickup") ?? legalMoves[0]));
  }
  const page = await site.visit(table.path, { player: table.players[game.turn], ...PHONE });
  await yourTurn(page);
  expect(await page.locator(".countdown").or(button(page, "Hint")).count()).toBe(0);
  await page.locator(".own-side .actions button:enabled, [data-playable=true]").first().press("Enter");
  await shown(page, "20 moves left");
  await page.getByText("Rules", { exact: true }).tap();
  const lines = await page.locator(".rule-summary :is(p, li)").allTextContents();
  expect(lines.slice(0, 4)).toEqual([
    expect.stringMatching(/^Different from/),
    expect.any(String),
    expect.any(String),
    expect.stringMatching(/^As in/),
  ]);
  await inspectAtBothSizes(page, "the countdown and the rules");
});
