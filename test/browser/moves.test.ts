import { expect, test } from "vitest";
import { cards, move, play, seatPeople, startPlay } from "./support/games.ts";
import { cutOff, eventually, PHONE, useSite } from "./support/site.ts";
import {
  button,
  CORNER,
  cardsIn,
  drag,
  dragToPile,
  held,
  log,
  press,
  prompt,
  shown,
  sitDown,
  yourTurn,
} from "./support/table.ts";

const site = useSite();

const PAIR = "3C 3D 3H AC AD AH 5C 5D 9C";
const OTHER = "4C 4D 4H KC KD KH 7C 8D QC";

test("set-up swaps cards by drag, tap and hint, and sends what lies face up", async () => {
  const { id, players, path } = await seatPeople(site, { rules: "standard", front: cards(PAIR) });
  const page = await site.visit(path, { player: players[0] });
  const faceUp = () => cardsIn(page, ".own-side .stacks");
  await button(page, "Hint").click();
  await shown(page, /^Hint: lay .* face up/);
  await page.evaluate((key) => localStorage.removeItem(key), `shed.faceUp.${id}`);
  await page.reload();

  await drag(page, held(page, "5C"), held(page, "AC"));
  await eventually(faceUp).toEqual(cards("5C AD AH"));
  await drag(page, held(page, "AD"), held(page, "9C"));
  await eventually(faceUp).toEqual(cards("5C 9C AH"));
  await drag(page, held(page, "5C"), held(page, "AH"));
  await eventually(faceUp).toEqual(cards("AH 9C 5C"));
  await held(page, "5D").click();
  await held(page, "AH").click();
  await button(page, "Start").click();
  await shown(page, "Waiting for South");
  expect((await players[0].game(id)).seats[0].faceUp).toEqual(cards("5D 9C 5C"));
});

test("cards dragged on to their own rank are played together", async () => {
  const page = await sitDown(site, await startPlay(site, PAIR, OTHER));
  await drag(page, held(page, "5C"), held(page, "9C"));
  expect(await cardsIn(page, '[aria-pressed="true"]')).toEqual([]);
  await drag(page, held(page, "5C"), held(page, "5D"));
  await dragToPile(page, held(page, "5D"));
  await shown(page, "Waiting for South");
  expect((await log(page)).at(-1)).toBe("You played two 5s.");
});

test("a phone plays by tap and by a finger's drag", async () => {
  const table = await startPlay(site, PAIR, OTHER);
  const page = await sitDown(site, table, PHONE);
  for (const card of cards("9C 5C 5D")) await held(page, card).tap(CORNER);
  await button(page, "Play two 5s").waitFor();
  await button(page, "The pile").tap();
  await shown(page, "Waiting for South");
  await play(table.players[1], table.id, "8D");
  await yourTurn(page);

  const screen = await page.context().newCDPSession(page);
  const point = async (locator) => locator.boundingBox().then(({ x, y }) => [{ x: x + 20, y: y + 20 }]);
  const [from, to] = [await point(held(page, "9C")), await point(page.locator(".pile"))];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: from });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: to });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shown(page, "You played a 9.");
});

test("the keyboard alone sets up and plays, and gets the focus back on each turn", async () => {
  const { id, players, path } = await seatPeople(site, { front: cards(`${PAIR} ${OTHER}`) });
  await move(players[1], id, { type: "arrange", faceUp: cards("KC KD KH") });
  const page = await site.visit(path, { player: players[0] });
  const focused = () => cardsIn(page, ":focus");
  await shown(page, "Choose your face-up cards");
  await press(page, "ArrowRight End Enter End Enter End Enter Tab Tab Tab Enter");
  await yourTurn(page);
  await eventually(focused).toEqual(["5C"]);
  await press(page, "Space ArrowRight Space Enter");
  await shown(page, "You played two 5s.");
  await play(players[1], id, "8D");
  await yourTurn(page);
  await eventually(() => page.locator(":focus").getAttribute("data-playable")).toBe("true");
});

test("the pile shows what to beat through a see-through card, and a card that does not go says why", async () => {
  const table = await startPlay(site, "3C 3D 3H AC AD AH 5C 6D 9C", OTHER, { stock: "4S JS 10S" });
  await play(table.players[0], table.id, "6D");
  await play(table.players[1], table.id, "7C");
  const page = await sitDown(site, table);
  await shown(page, "Play 2, 6, 7, 8, 9, 10, J, Q, K or A.");
  expect(await cardsIn(page, ".to-beat")).toEqual(["6D"]);
  expect(await cardsIn(page, ".glass")).toEqual(["7C"]);
  expect(await cardsIn(page, '[data-playable="true"]')).toEqual(["9C"]);
  expect(await page.getByRole("img", { name: "7 of clubs, See-through" }).count()).toBe(1);

  await dragToPile(page, held(page, "5C"));
  await eventually(() => prompt(page)).toContain("A 5 cannot go on a 6.");
  expect(await cardsIn(page, ".hand")).toEqual(cards("4S 5C 9C"));

  await button(page, "Hint").click();
  await shown(page, /^Hint: play a 9/);
  await button(page, "Play a 9").click();
  await shown(page, "You played a 9.");
});

test("a pickup on face-up cards takes the one that was chosen", async () => {
  // Five hands of four leave only two aces in the stock, so the first player is soon on face-up cards.
  const rules = { preset: "standard", handSize: 4, starter: "random" };
  const front = cards("3C 3D 3H 4C 6C 8C 5C 5D 5H 5S 4D 4H 4S KC KD KH 2C 7C 7D 7H");
  const table = await seatPeople(site, { names: ["North", "South", "3", "4", "5"], rules, front });
  const { id, players } = table;
  await move(players[0], id, { type: "arrange", faceUp: cards("4C 6C 8C") });
  await move(players[1], id, { type: "arrange", faceUp: cards("KC KD KH") });
  for (const player of players.slice(2)) await move(player, id, { type: "resign" });
  for (const set of ["5C 5D 5H 5S", "AH AS"]) await play(players[0], id, set);
  await play(players[1], id, "2C");

  const page = await sitDown(site, table);
  await button(page, "Pick up").click();
  await shown(page, "Choose one face-up card to take with the pile");
  await held(page, "6C").click();
  await button(page, "Pick up with a 6").click();
  await shown(page, "Waiting for South");
  expect(await cardsIn(page, ".hand")).toEqual(cards("2C 6C AH AS"));
});

test("moves that arrive together are shown one at a time, and move only if motion is welcome", async () => {
  const animated = {};
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const table = await startPlay(site, PAIR, "4C 4D 4H KC KD KH 10C 8D JK", {
      rules: { preset: "shedio", powers: { 10: ["wild", "burn", "again"], 8: ["reverse", "again"] } },
    });
    await play(table.players[0], table.id, "5C");
    const page = await site.visit(table.path, { player: table.players[0], pace: "0.5", reducedMotion });
    await shown(page, "Waiting for South");
    const watched = await page.evaluateHandle(() => {
      const seen = { cries: new Set(), animations: 0 };
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...options) {
        seen.animations++;
        return animate.apply(this, options);
      };
      const note = () => seen.cries.add(document.querySelector(".cry")?.textContent);
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
      return seen;
    });
    // The page hears of the three moves at once, as it does of bots'.
    const restore = await cutOff(page);
    for (const card of cards("10C 8D JK")) await play(table.players[1], table.id, card);
    restore();
    await shown(page, "South played a joker, skipped you and got another go.");
    await eventually(() => watched.evaluate(({ cries }) => [...cries].filter(Boolean))).toEqual([
      "Burn!",
      "Reverse! Go again!",
      "Skip! Go again!",
    ]);
    await page.getByRole("img", { name: "Play goes anticlockwise" }).waitFor();
    animated[reducedMotion] = await watched.evaluate(({ animations }) => animations > 0);
  }
  expect(animated).toEqual({ "no-preference": true, reduce: false });
});
