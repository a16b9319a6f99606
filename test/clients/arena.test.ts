import { expect, test } from "vitest";
import { launch, SHED } from "../support/cli.ts";

test.each(["classic", "shedio", "quickfire", "gambler"])("the Python bot beats random under %s", async (rules) => {
  const bots = ["exec:python3 examples/arena-bot.py", "random"];
  const { stdout } = await launch([...SHED, "arena", "--json", "--games", "20", "--rules", rules, ...bots]).ended;
  const [{ forfeits, winRate }] = JSON.parse(stdout).standings;
  expect(forfeits).toBe(0);
  expect(winRate).toBeGreaterThan(0.5);
});
