import { DESKTOP, LANDSCAPE, PHONE } from "./site.ts";

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const held = (page, card) => page.locator(`.held:has([data-card="${card}"])`).first();

export const cardsIn = (page, selector) =>
  page.locator(`${selector} [data-card]`).evaluateAll((cards) => cards.map((card) => card.dataset.card));

export const log = async (page) => (await page.getByRole("log").locator("p").allTextContents()).reverse();

export const yourTurn = (page) =>
  page
    .locator(".prompt")
    .getByText(/^Your turn/)
    .waitFor();

export const shown = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

export const prompt = (page) => page.locator(".prompt").textContent();

export const selected = (page) => cardsIn(page, '.held[aria-pressed="true"]');

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** The first player's page, on their turn. */
export async function sitDown(site, { players, path }, device = {}) {
  const page = await site.visit(path, { player: players[0], ...device });
  await yourTurn(page);
  return page;
}

/** Takes a card by its corner, which shows however crowded the hand is. */
export const CORNER = { position: { x: 10, y: 20 } };

export async function drag(page, card, target) {
  const [from, to] = [await card.boundingBox(), await target.boundingBox()];
  await page.mouse.move(from.x + CORNER.position.x, from.y + CORNER.position.y);
  await page.mouse.down();
  await page.mouse.move(to.x + 20, to.y + 30, { steps: 2 });
  await page.mouse.up();
}

export const dragToPile = (page, card) => drag(page, card, page.locator(".pile"));

/** Plays every turn that the page is offered, until it shows the result. */
export async function playToTheEnd(page) {
  const result = page.locator(".result");
  for (;;) {
    await result.or(page.locator('.own-side[data-active="true"]')).waitFor();
    if (await result.isVisible()) return;
    await takeTurn(page);
  }
}

/** Drags the lowest playable card to the pile, or else picks up, and waits until the move is in the log. */
export async function takeTurn(page) {
  const newest = await page.evaluateHandle(() => document.querySelector(".log p"));
  const playable = page.locator('.own-side [data-playable="true"]');
  if ((await playable.count()) > 0) await dragToPile(page, playable.first());
  // By the keyboard, since two quick clicks in one place are taken for a double click.
  else await page.getByRole("button", { name: /^Pick up/ }).press("Enter");
  await page.waitForFunction((line) => document.querySelector(".log p") !== line, newest);
}

export async function atEverySize(page, check) {
  for (const { viewport } of [DESKTOP, LANDSCAPE, PHONE]) {
    await page.setViewportSize(viewport);
    await check();
  }
}

/** The parts of a turn that cannot be seen whole without scrolling, or that its buttons cover. */
export const offScreen = (page) =>
  page.locator(".felt :is(.card, .news, .prompt, .coach)").evaluateAll((parts) => {
    const buttons = document.querySelector(".own-side .actions").getBoundingClientRect();
    return parts.flatMap((part) => {
      const { bottom, right } = part.getBoundingClientRect();
      const floor = right > buttons.left ? buttons.top : innerHeight;
      return bottom > floor + 1 || right > innerWidth ? part.textContent : [];
    });
  });
