import { expect, test } from "vitest";
import { fixDeal } from "./support/games.ts";
import { eventually, useSite } from "./support/site.ts";
import { button, cardsIn, drag, log, playToTheEnd, shown, takeTurn, yourTurn } from "./support/table.ts";

const site = useSite();

// The bot decides how long its game lasts, so this allows for the longest that the rules do.
const LONGEST_GAME_MS = 900_000;
/** A deal that ends soon when both players always lead their lowest card. */
const SHORT_GAME_SEED = 2279;

test(
  "a first-time visitor deals with one click, drags through a classic game and replays it",
  async () => {
    const page = await site.visit("/");
    await fixDeal(page, "classic", 1);
    await button(page, "Play the computer").click();
    await shown(page, "Choose your face-up cards");
    await shown(page, /^Guest \d+$/);

    const dealt = await cardsIn(page, ".hand");
    for (const slot of [0, 1, 2]) {
      expect(await button(page, "Start").isDisabled()).toBe(true);
      await drag(page, page.locator(".hand .held").last(), page.locator(`[data-drop="place-${slot}"]`));
    }
    expect(await cardsIn(page, ".own-side .stacks")).toEqual(dealt.slice(3).reverse());
    await button(page, "Start").click();
    await yourTurn(page);
    await takeTurn(page);
    await yourTurn(page);

    const table = () => Promise.all([cardsIn(page, ".felt"), log(page)]);
    const beforeReload = await table();
    await page.reload();
    await yourTurn(page);
    expect(await table()).toEqual(beforeReload);

    await playToTheEnd(page);
    await shown(page, "The deal matches the commitment that this browser saw before play.");
    expect(await page.getByRole("list", { name: "Places" }).getByRole("listitem").count()).toBe(2);
    const played = await log(page);

    await page.getByRole("link", { name: "Replay" }).click();
    await shown(page, "The stock, next card first");
    expect(new Set(await cardsIn(page, ".felt")).size).toBe(52);
    for (const name of ["Next", "Next", "Back"]) await button(page, name).click();
    await shown(page, /^1 of \d+: Normal bot chose three face-up cards/);
    await button(page, "Play").click();
    await eventually(async () => (await log(page)).length).toBeGreaterThan(1);
    await page.getByRole("slider").press("End");
    await eventually(() => log(page)).toEqual(played);
  },
  LONGEST_GAME_MS,
);

test(
  "two browsers play shedio through an invite link, and agree on a rematch",
  async () => {
    const host = await site.visit("/#/new", { player: await site.signUp("Host") });
    await fixDeal(host, "shedio", SHORT_GAME_SEED);
    await host.getByRole("radio", { name: /^Shed\.io/ }).check();
    await host.getByLabel("Opponent 1").selectOption("A person");
    await button(host, "Create and invite").click();

    const friend = await site.visit(await host.getByLabel("Invite link").inputValue());
    await friend.getByLabel("Your name").fill("Friend");
    await button(friend, "Take a seat").click();
    const pages = [host, friend];
    for (const page of pages) await button(page, "Start").click();
    expect(friend.url()).toBe(host.url());

    await Promise.all(pages.map(playToTheEnd));
    const named = async (page, name) => (await log(page)).map((line) => line.replace(/\byou\b/gi, name));
    const story = await named(host, "Host");
    expect(story).toEqual(await named(friend, "Friend"));
    expect(story.at(-1)).toMatch(/went out 1st\.$/);
    for (const page of pages) await shown(page, "The deal matches");

    await button(host, "Rematch").click();
    await shown(host, "Waiting for the rematch");
    await button(friend, "Join the rematch").click();
    for (const page of pages) await shown(page, "Choose your face-up cards");
  },
  LONGEST_GAME_MS,
);
