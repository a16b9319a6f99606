import { expect, test } from "vitest";
import { setName } from "../../src/web/cards/cards.ts";
import { seeded } from "../support/random-games.ts";
import { startPlay } from "./support/games.ts";
import { useSite } from "./support/site.ts";
import { sitDown, yourTurn } from "./support/table.ts";

const site = useSite();

const KEYS = ["ArrowLeft", "ArrowRight", "End", "Space", "Enter", "Enter"];

/** Runs in the page. Refuses each move, so that the turn lasts, and notes it with what the buttons said as it was made. */
function refuseMoves() {
  const send = window.fetch;
  let offered = [];
  const read = () => {
    offered = [...document.querySelectorAll(".own-side .button:enabled")].map(({ textContent }) => textContent);
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, read, true);
  window.sent = [];
  window.fetch = async (request) => {
    if (!request.url.endsWith("/moves")) return send(request);
    window.sent.push({ offered, ...(await request.json()) });
    return Response.json({ code: "not_your_turn", status: 409 }, { status: 409 });
  };
}

/** One tap, drag or key, on the table as it now lies. Returns the kinds of move that a player could mean by it. */
async function fumble(page, random) {
  const pick = (items) => items[random(items.length)];
  const [stock, pile, ...hand] = await page
    .locator(".stock .held, .pile, .hand .held")
    .evaluateAll((parts) =>
      parts.map((part) => part.getBoundingClientRect()).map(({ x, y, width }) => [x + width / 2, y + 30]),
    );
  const from = pick([stock, pile, ...hand]);
  const to = pick([pile, pile, pick(hand), pick(hand), [from[0] + 10, from[1]]]);
  const kind = from === pile ? "tap" : pick(["tap", "drag", "drag", "key", "key"]);
  if (kind === "key") {
    await page.keyboard.press(pick(KEYS));
    return ["play"];
  }
  await page.mouse.move(...from);
  await page.mouse.down();
  if (kind === "drag") await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
  if (kind === "tap") return from === pile ? ["play"] : [];
  return to !== pile ? [] : [from === stock ? "gamble" : "play"];
}

test("random taps, drags and keys send only what a button said", async () => {
  const rules = { preset: "classic", handSize: 6, gamble: true, voluntaryPickup: true };
  const hands = ["3C 3D 3H AC AD AH 5C 5D 5H 5S 9C 9D", "4C 4D 4H KC KD KH 7C 7D 8C 8D QC QD"];
  const page = await sitDown(site, await startPlay(site, ...hands, { rules }));
  await page.evaluate(refuseMoves);
  const random = seeded(26);
  const labels = new Set();
  for (let count = 0; count < 80; count++) {
    const meant = await fumble(page, random);
    await yourTurn(page);
    for (const { offered, move } of await page.evaluate(() => window.sent.splice(0))) {
      const label = move.type === "play" ? `Play ${setName(move.cards)}` : "Gamble";
      expect(meant).toContain(move.type);
      expect(offered).toContain(label);
      labels.add(label);
    }
  }
  expect([...labels]).toEqual(expect.arrayContaining(["Gamble", "Play a 5", "Play two 5s"]));
});
