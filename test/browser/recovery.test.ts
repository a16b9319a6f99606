import { collect } from "shed-sdk";
import { expect, test } from "vitest";
import { cards, move, play, startPlay } from "./support/games.ts";
import { cutOff, eventually, useSite } from "./support/site.ts";
import { button, cardsIn, dragToPile, held, log, shown, yourTurn } from "./support/table.ts";

const site = useSite();

// A ten gives another go, so a move that was sent twice would be on turn both times.
const OWN = "3C 3D 3H AC AD AH 10C 10D 9C";
const OTHER = "4C 4D 4H KC KD KH JC JD QC";

async function sitDown() {
  const table = await startPlay(site, OWN, OTHER);
  const page = await site.visit(table.path, { player: table.players[0] });
  await yourTurn(page);
  const plays = async () => (await collect(table.players[0].history(table.id))).flatMap((event) => event.cards ?? []);
  return { ...table, page, plays };
}

test("a move made without a connection is sent when it returns", async () => {
  const { page, plays, players, id } = await sitDown();
  const restore = await cutOff(page);
  await dragToPile(page, held(page, "9C"));
  await shown(page, "Connection lost");
  expect(await plays()).toEqual([]);
  restore();
  await shown(page, "Waiting for South");
  await play(players[1], id, "JC");
  await yourTurn(page);
  expect(await page.getByRole("alert").textContent()).toBe("");
  expect(await plays()).toEqual(cards("9C JC"));
});

test("a move whose reply is lost is made once", async () => {
  const { page, plays } = await sitDown();
  const loseReply = (route) => route.fetch().then(() => route.abort());
  await page.route("**/moves", loseReply, { times: 1 });
  const repeated = page.waitForResponse("**/moves");
  await dragToPile(page, held(page, "10C"));
  expect((await repeated).status()).toBe(200);
  await shown(page, "Your turn again");
  expect(await plays()).toEqual(["10C"]);
  expect((await log(page)).filter((line) => line.includes("played"))).toEqual(["You played a 10 and burned the pile."]);
});

test("a second tab follows the first, and a move from a stale one is not made", async () => {
  const { page, plays, path } = await sitDown();
  const second = await page.context().newPage();
  let stale = true;
  const heldBack = [];
  await second.route(/wait=/, (route) => (stale ? heldBack.push(route) : route.continue()));
  await second.goto(path);
  await yourTurn(second);

  await dragToPile(page, held(page, "10C"));
  await shown(page, "Your turn again");
  await dragToPile(second, held(second, "10D"));
  await shown(second, "The game had moved on");
  expect(await plays()).toEqual(["10C"]);

  stale = false;
  for (const route of heldBack) await route.continue();
  await shown(second, "Your turn again");
  expect(await cardsIn(second, ".hand")).toEqual(await cardsIn(page, ".hand"));
  await dragToPile(second, held(second, "9C"));
  await shown(page, "You played a 9.");
});

test("the back button and the bare address both lead back to the game", async () => {
  const { page, path } = await sitDown();
  await page.getByRole("link", { name: "New game" }).click();
  await shown(page, "Set up a game");
  await page.goBack();
  await yourTurn(page);

  const tomorrow = await page.context().newPage();
  await page.close();
  await tomorrow.goto("/");
  await yourTurn(tomorrow);
  expect(tomorrow.url()).toContain(path);
});

test("a token that the server does not know is replaced", async () => {
  const page = await site.visit("/", { player: { token: "from-another-database" } });
  await button(page, "Play the computer").click();
  await shown(page, "Choose your face-up cards");
  await eventually(() => page.evaluate(() => localStorage["shed.token"])).not.toBe("from-another-database");
});

test("the deal is marked as matching only if it matches a commitment seen in play", async () => {
  const { page, players, id, path } = await sitDown();
  await move(players[1], id, { type: "resign" });
  await shown(page, "You win!");
  await shown(page, "The deal matches");

  await page.route("**/replay", async (route) => {
    const replay = await (await route.fetch()).json();
    await route.fulfill({ json: { ...replay, deck: replay.deck.toReversed() } });
  });
  await page.reload();
  await shown(page, "The deal does not match");

  await page.addInitScript(() => Object.defineProperty(crypto, "subtle", { value: undefined }));
  await page.reload();
  await shown(page, "Deal not checked: browsers can do that only over HTTPS.");

  const elsewhere = await site.visit(path, { player: players[0] });
  await shown(elsewhere, "Deal not checked: this browser did not see its commitment in play.");
});

test("a turn that runs out of time is played for you", async () => {
  const player = await site.signUp("North");
  const { id } = await player.createGame({ turnSeconds: 1, onTimeout: "autoplay" });
  const page = await site.visit(`/#/games/${id}`, { player });
  await shown(page, "You ran out of time and chose three face-up cards.");
});
