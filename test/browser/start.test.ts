import { collect } from "shed-sdk";
import { expect, test } from "vitest";
import { move, play, startPlay } from "./support/games.ts";
import { eventually, useSite } from "./support/site.ts";
import { button, cardsIn, shown } from "./support/table.ts";

const site = useSite();

const rows = (page, name) => page.getByRole("region", { name }).getByRole("listitem");

test("the form picks the preset, house rules, opponents and clock, and shows why a choice is refused", async () => {
  const player = await site.signUp("North");
  const page = await site.visit("/#/new", { player });
  await page.getByRole("radio", { name: /^Standard/ }).check();
  await page.getByLabel("Players").selectOption("6");
  await page.getByLabel("Opponent 2").selectOption("Hard bot");
  await page.getByLabel("Time for each turn").selectOption("1 day");
  await button(page, "Deal").click();
  await shown(page, "play with two decks to seat more");

  await page.getByText("House rules", { exact: true }).click();
  await page.getByLabel("Decks").selectOption("2");
  await page.getByLabel("Run that burns").selectOption("None");
  await page.getByRole("checkbox", { name: /^Reset/ }).uncheck();
  await button(page, "8").click();
  await page.getByRole("checkbox", { name: /^Skip/ }).check();
  await button(page, "Deal").click();
  await page.getByRole("timer").waitFor();

  const [game] = await collect(player.games());
  expect(game.seats.map(({ level }) => level)).toEqual([undefined, "normal", "hard", "normal", "normal", "normal"]);
  expect(game).toMatchObject({
    turnSeconds: 86_400,
    rules: { decks: 2, burnRun: null, voluntaryPickup: true, powers: { 2: ["wild"], 8: ["skip"] } },
  });
});

test("the start page lists your turn first, seats you from the lobby and ranks rated players", async () => {
  const player = await site.signUp("North");
  await player.createGame({ rules: "shedio" });
  await move(player, (await player.createGame({ rated: true })).id, { type: "resign" });
  await (await site.signUp("Host")).createGame({ opponents: ["human"], visibility: "public" });

  const page = await site.visit("/", { player });
  await eventually(() => rows(page, "Your games").locator(".tag").allTextContents()).toEqual(["Your turn", "2nd"]);
  await eventually(() => rows(page, "Leaderboard").allTextContents()).toEqual([expect.stringContaining("North")]);
  await rows(page, "Lobby").filter({ hasText: "Host" }).getByRole("button", { name: "Join" }).click();
  await shown(page, "Choose your face-up cards");
});

test("a player can change their name, and call off a game that has not been dealt", async () => {
  const player = await site.signUp("North");
  const { id } = await player.createGame({ opponents: ["human"] });
  const page = await site.visit("/#/me", { player });
  await page.getByLabel("Your name").fill("North-east");
  await button(page, "Save").click();
  await page.getByRole("link", { name: /Not dealt/ }).click();
  await button(page, "Leave the game").click();
  await shown(page, "Cancelled");
  expect((await player.game(id)).seats[0].name).toBe("North-east");
});

test("anyone can watch a public game, and a private one stays closed", async () => {
  const hands = ["3C 3D 3H AC AD AH 5C 5D 9C", "4C 4D 4H KC KD KH 7C 8D QC"];
  const open = await startPlay(site, ...hands, { visibility: "public" });
  const page = await site.visit(open.path);
  await shown(page, "Waiting for North");
  await play(open.players[0], open.id, "9C");
  await shown(page, "Waiting for South");
  expect(await cardsIn(page, ".felt")).toEqual("AC AD AH KC KD KH 9C".split(" "));

  const closed = await startPlay(site, ...hands);
  await page.goto(closed.path);
  await shown(page, "That did not work");
  const stranger = await site.visit(`/#/join/${closed.id}/0000`, { player: open.players[0] });
  await shown(stranger, "That did not work");
});
