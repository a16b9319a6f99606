import { collect } from "shed-sdk";
import { expect, test } from "vitest";
import { seatPeople } from "./support/games.ts";
import { eventually, inspect, PHONE, useSite } from "./support/site.ts";
import { atEverySize, button, cardsIn, press, shown } from "./support/table.ts";

const site = useSite();

/** A press that is near no mark. */
async function underTheMiddle(page) {
  const { x, y, width, height } = await page.locator(".chart").boundingBox();
  return { buttons: 1, clientX: x + width / 2, clientY: y + height + 30 };
}

test("the result leads to a review: a chart on the slider, three turning points and a total", async () => {
  const rules = { preset: "classic", maxMoves: 50, voluntaryPickup: true };
  const { id, players, path } = await seatPeople(site, { rules });
  const hands = new Map();
  for (let game = await players[0].game(id); game.status !== "finished"; ) {
    const player = players[game.waitingOn[0]];
    game = await player.game(id);
    hands.set(game.version, game.hand);
    // The first player now and then picks up for no reason.
    const move = game.you === 0 && game.moveCount % 5 === 4 ? game.legalMoves.at(-1) : game.legalMoves[0];
    ({ game } = await player.move(game, move));
  }
  const cost = ({ chance, bestChance, verdict }) =>
    verdict === "best" ? 0 : Math.round(100 * bestChance) - Math.round(100 * chance);
  const items = await collect(players[0].review(id));
  const worst = items
    .toSorted((a, b) => cost(b) - cost(a))
    .slice(0, 3)
    .sort((a, b) => a.version - b.version);
  const total = items.reduce((sum, item) => sum + cost(item), 0);

  const page = await site.visit(path, { player: players[0], ...PHONE });
  await page.getByRole("link", { name: /^Review/ }).click();
  await shown(page, `${items.length} choices gave away ${total} percentage points.`);
  await atEverySize(page, () => inspect(page, "the review"));
  expect(await page.locator(".chart .mark").count()).toBe(3);

  await page.getByRole("button", { name: /^Turning point 1/ }).focus();
  for (const item of worst) {
    await press(page, "Enter Tab");
    await eventually(() => cardsIn(page, ".seat:first-child .card-row")).toEqual(hands.get(item.version));
    const figures = [item.chance, item.bestChance].map((chance) => Math.round(100 * chance));
    expect(await page.locator(".judgement").textContent()).toMatch(new RegExp(`${figures.join("%Better .+ ")}%$`));
  }

  // The third mark covers most of the second.
  for (const index of [0, 2]) {
    const { x, y, height } = await page.locator(".chart .mark").nth(index).boundingBox();
    await page.getByRole("slider").press("End");
    await page.touchscreen.tap(x + 4, y + height / 2);
    await page
      .getByRole("button", { name: `Turning point ${index + 1}` })
      .and(page.locator('[aria-current="true"]'))
      .waitFor();
  }

  const slider = page.getByRole("slider");
  const cursor = () => page.locator(".chart .cursor").getAttribute("d");
  await slider.press("End");
  expect(await cursor()).toBe("M100 0V100");
  await page.locator(".chart").dispatchEvent("pointerdown", await underTheMiddle(page));
  await eventually(() => slider.inputValue()).toBe("26");
  await button(page, "Back").click();
  expect(await cursor()).toMatch(/^M48\./);
});
