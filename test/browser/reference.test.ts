import { expect, test } from "vitest";
import { eventually, PHONE, useSite } from "./support/site.ts";

const site = useSite();

/** Runs an operation with its example as it stands, and returns the status, the body and where that is shown. */
async function tryOut(page, operationId, id) {
  const block = page.locator(`.opblock[id$="-${operationId}"]`);
  await block.locator(".opblock-summary-control").click();
  await block.getByRole("button", { name: "Try it out" }).click();
  if (!id) {
    await block.locator("textarea").press("Space");
    const reset = await block.getByRole("button", { name: "Reset" }).boundingBox();
    expect(reset.x + reset.width).toBeLessThanOrEqual(360);
  }
  if (id) await block.getByPlaceholder("id", { exact: true }).fill(id);
  await block.getByRole("button", { name: "Execute" }).click();
  const reply = block.locator(".live-responses-table .response");
  const shown = reply.locator(".highlight-code .microlight");
  const body = JSON.parse(await shown.innerText());
  return { status: await reply.locator(".response-col_status").innerText(), body, shown };
}

test("the reference plays from its own examples on a phone, in the dark", async () => {
  const page = await site.visit("/docs", { ...PHONE, colorScheme: "dark" });
  const { body: player, shown } = await tryOut(page, "createPlayer");
  await shown.scrollIntoViewIfNeeded();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { x, width } = await shown.boundingBox();
  expect([width > 280, x + width <= 360]).toEqual([true, true]);
  expect(await shown.evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/reference-token.png` });

  await page.locator(".auth-wrapper .authorize").click();
  const form = page.locator(".auth-container").first();
  await form.getByRole("textbox").fill(player.token);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/reference-authorize.png` });
  await form.locator("button.authorize").click();
  await form.locator("button.btn-done").click();

  const created = await tryOut(page, "createGame");
  expect([created.status, created.body.status]).toEqual(["201", "setup"]);
  const moved = await tryOut(page, "makeMove", created.body.id);
  expect([moved.status, moved.body.game.status]).toEqual(["200", "playing"]);

  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  await eventually(background).not.toBe(dark);
  expect(await page.getByRole("link", { name: "Back to the table" }).getAttribute("href")).toBe("/");
});
