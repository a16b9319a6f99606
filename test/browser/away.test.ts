import { expect, test } from "vitest";
import { startPlay } from "./support/games.ts";
import { eventually, inspectAtBothSizes, useSite } from "./support/site.ts";
import { button, shown } from "./support/table.ts";

const site = useSite();

const HANDS = ["3C 3D 3H AC AD AH 5C 5D 9C", "4C 4D 4H KC KD KH 7C 8D QC"];
const DAY = 86_400;

const dateIn = (days) => new Date(Date.now() + days * DAY * 1000).toISOString().slice(0, 10);

test("a holiday is set with a date, takes the clock's place for an opponent, and can be ended", async () => {
  const { players, path } = await startPlay(site, ...HANDS, { turnSeconds: DAY });
  const north = await site.visit("/#/me", { player: players[0], timezoneId: "UTC" });
  const south = await site.visit(path, { player: players[1], timezoneId: "UTC" });
  await south.getByRole("timer").waitFor();
  async function goAway(date) {
    await north.getByLabel("The day you are back").fill(date);
    await button(north, "Go away").click();
  }
  await goAway(dateIn(-1));
  await shown(north, "Choose a day after today");
  await goAway(dateIn(70));
  await shown(north, "more days than you have left");
  const date = dateIn(9);
  await goAway(date);
  const until = `until ${Number(date.slice(8))} `;
  await shown(north, `You are away ${until}`);
  await inspectAtBothSizes(north, "a holiday");
  expect((await players[0].me()).awayUntil).toBe(`${date}T00:00:00.000Z`);

  await shown(south, `Away ${until}`);
  expect(await south.getByRole("timer").count()).toBe(0);
  await inspectAtBothSizes(south, "an opponent who is away");
  await shown(await site.visit("/#/", { player: players[1], timezoneId: "UTC" }), `Away ${until}`);

  await button(north, "I am back").click();
  await eventually(() => south.getByRole("timer").innerText()).toMatch(/^23 h 5\d min$/);
  await button(north, "Go away").waitFor();
});

test("the host chooses whether holidays count, and the terms say", async () => {
  const [host, guest] = [await site.signUp("Host"), await site.signUp("Guest")];
  const page = await site.visit(`/#/challenge/${guest.id}`, { player: host });
  await page.getByLabel("Holidays count").uncheck();
  await button(page, "Create and invite").click();
  await shown(page, "Holidays do not count");
  const { id } = await guest.createGame({ invite: [host.id], turnSeconds: DAY });
  await page.goto(`/#/games/${id}`);
  await shown(page, "Holidays count: the clock waits");
});
