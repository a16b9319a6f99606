import { expect, test } from "vitest";
import { move, play, startPlay } from "./support/games.ts";
import { link, rows, setInView } from "./support/shell.ts";
import { eventually, inspectAtBothSizes, useSite } from "./support/site.ts";
import { button, dragToPile, held, shown, yourTurn } from "./support/table.ts";

const site = useSite();

const HANDS = ["3C 3D 3H AC AD AH 5C 5D 9C", "4C 4D 4H KC KD KH 7C 8D QC"];

/** The requests to the API that a profile's tabs make from now on, and the sockets that they hold. */
function traffic(context) {
  const seen = { requests: [], sockets: [], open: () => seen.sockets.filter((socket) => !socket.isClosed()).length };
  context.on("request", (request) => /\/(v1|health)/.test(request.url()) && seen.requests.push(request.url()));
  seen.polls = () => seen.requests.filter((url) => /wait=[1-9]/.test(url));
  const watch = (page) => page.on("websocket", (socket) => seen.sockets.push(socket));
  context.pages().forEach(watch);
  context.on("page", watch);
  return seen;
}

async function openTab(context, path) {
  const tab = await context.newPage();
  await tab.goto(path);
  return tab;
}

test("the start page and a game against bots make no request while idle, and still stay fresh", async () => {
  const [player, friend] = [await site.signUp("North"), await site.signUp("South")];
  const { id } = await player.createGame({ rated: true });
  const context = (await site.visit("/icon.svg", { player })).context();
  await context.clock.install();
  const seen = traffic(context);
  const home = await openTab(context, "/#/");
  await rows(home, "Your games").waitFor();
  const table = await openTab(context, `/#/games/${id}`);
  await shown(table, "Choose your face-up cards");
  await eventually(seen.open).toBe(1);
  await friend.createGame({ opponents: ["human"], invite: [player.id] });
  await rows(home, "Invitations").waitFor();
  await link(table, "South invites you to a game").waitFor();
  await inspectAtBothSizes(table, "a notice at another table");

  // Short of the socket's heartbeat, whose answer a clock that leaps would not wait for.
  const before = seen.requests.length;
  await context.clock.runFor(25_000);
  expect(seen.requests.slice(before)).toEqual([]);
  expect(seen.polls()).toEqual([]);

  await button(table, "Resign").click();
  await button(table, "Yes, resign").click();
  await rows(home, "Leaderboard").getByText("North").waitFor();
});

test("seven tabs share one socket, make no long poll, and each hears of its turn", async () => {
  const [player, friend] = [await site.signUp("North"), await site.signUp("South")];
  const regulars = { signUp: (name) => (name === "North" ? player : friend) };
  const games = [];
  for (let count = 0; count < 7; count++) games.push(await startPlay(regulars, ...HANDS));
  const context = (await site.visit("/icon.svg", { player })).context();
  const seen = traffic(context);
  const tabs = [];
  for (const { path } of games) {
    tabs.push(await openTab(context, path));
    await yourTurn(tabs.at(-1));
  }
  await eventually(seen.open).toBe(1);

  // The last tab holds the socket.
  await tabs[6].close();
  await dragToPile(tabs[5], held(tabs[5], "9C"));
  await shown(tabs[5], "Waiting for South");
  await play(friend, games[5].id, "QC");
  await yourTurn(tabs[5]);

  for (const tab of tabs.slice(0, 6)) await setInView(tab, false);
  await move(friend, games[0].id, { type: "resign" });
  await shown(tabs[0], "You win!");
  expect(seen.polls()).toEqual([]);
});

test("the start page follows a move on another device, and out of sight its title does", async () => {
  const { id, players } = await startPlay(site, ...HANDS);
  const home = await site.visit("/#/", { player: players[0] });
  const row = rows(home, "Your games");
  await row.getByText("Your turn").waitFor();
  await play(players[0], id, "5C");
  await row.getByText("Their turn").waitFor();

  await setInView(home, false);
  await play(players[1], id, "7C");
  await eventually(() => home.title()).toBe("Your turn · Play cards · Shed");
  await play(players[0], id, "9C");
  await eventually(() => home.title()).toBe("Play cards · Shed");
});

test("a table follows a third player and a rename by the socket, and reads once for each", async () => {
  const { id, players, path } = await startPlay(site, HANDS[0], [HANDS[1], "6C 6D 6H JC JD JH 7D 8H QD"]);
  const context = (await site.visit("/icon.svg", { player: players[0] })).context();
  const seen = traffic(context);
  const table = await openTab(context, path);
  await yourTurn(table);
  await eventually(seen.open).toBe(1);
  await players[1].rename("Sam");
  await shown(table, "Sam");
  await dragToPile(table, held(table, "5C"));
  await shown(table, "Waiting for Sam");
  const reads = () => seen.requests.filter((url) => url.endsWith(id)).length;
  const before = reads();
  await play(players[1], id, "7C");
  await shown(table, "Waiting for East");
  await play(players[2], id, "7D");
  await yourTurn(table);
  expect([reads() - before, seen.polls()]).toEqual([2, []]);
});

test("a spectator polls, and so does a player whose socket cannot open", async () => {
  const { id, players, path } = await startPlay(site, ...HANDS, { visibility: "public" });
  const spectator = await site.visit(path, { player: await site.signUp("East") });
  const context = (await site.visit("/icon.svg", { player: players[0] })).context();
  await context.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url, ["shed", "refused"]);
      }
    };
  });
  const table = await openTab(context, path);
  await yourTurn(table);
  await shown(spectator, "Waiting for North");
  await play(players[0], id, "5C");
  for (const page of [table, spectator]) await shown(page, "Waiting for South");
});

test("without locks, as over plain HTTP, a tab in view listens for itself, and so does the last that was", async () => {
  const { id, players, path } = await startPlay(site, ...HANDS);
  const context = (await site.visit("/icon.svg", { player: players[1] })).context();
  await context.addInitScript(() => delete Navigator.prototype.locks);
  const home = await openTab(context, "/#/");
  const table = await openTab(context, path);
  await shown(home, "Their turn");
  await shown(table, "Waiting for North");
  await play(players[0], id, "9C");
  await rows(home, "Your games").getByText("Your turn").waitFor();
  await yourTurn(table);
  for (const tab of [home, table]) await setInView(tab, false);
  await play(players[1], id, "QC");
  await eventually(() => home.title()).toBe("Play cards · Shed");
  await shown(table, "Waiting for North");
});

test("a second tab follows the first in a game against bots", async () => {
  const player = await site.signUp("North");
  const path = `/#/games/${(await player.createGame()).id}`;
  const first = await site.visit(path, { player });
  const second = await openTab(first.context(), path);
  await shown(second, "Choose your face-up cards");
  await button(first, "Resign").click();
  await button(first, "Yes, resign").click();
  await shown(second, "Normal bot wins");
});

test("a turn makes a sound only if the player has asked for one", async () => {
  const { id, players, path } = await startPlay(site, ...HANDS);
  const page = await site.visit(path, { player: players[1] });
  await page.evaluate(() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  });
  const notes = () => page.evaluate(() => window.notes);
  await play(players[0], id, "5C");
  await yourTurn(page);
  await eventually(() => page.title()).toContain("Your turn");
  expect(await notes()).toBe(0);
  await page.getByLabel("Sound on my turn").check();
  expect(await notes()).toBe(2);
  await play(players[1], id, "7C");
  await play(players[0], id, "9C");
  await eventually(notes).toBe(4);
});

test("the page reloads without a network, and sends what was unsent when it returns", async () => {
  const { id, players, path } = await startPlay(site, ...HANDS);
  const page = await site.visit(path, { player: players[0], serviceWorkers: "allow" });
  await yourTurn(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.context().setOffline(true);
  await dragToPile(page, held(page, "9C"));
  await shown(page, "Not sent yet: playing a 9");
  await page.reload();
  await shown(page, "Not sent yet: playing a 9");
  await page.context().setOffline(false);
  await shown(page, "Waiting for South");
  expect((await players[0].game(id)).pile).toEqual(["9C"]);
});
