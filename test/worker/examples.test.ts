import { afterAll, beforeAll, expect, test } from "vitest";
import { startBuiltWorker } from "../support/built-worker.ts";
import { hasShellTools, launch } from "../support/cli.ts";
import { clientAt } from "../support/client.ts";

let worker;
beforeAll(async () => {
  worker = await startBuiltWorker({ SHED_RATE_LIMIT: "on" });
});
afterAll(() => worker.close());

const run = (command, env = {}) => launch(command, { env: { SHED_URL: worker.url, ...env } });
const tsx = (...args) => [process.execPath, "--import", "tsx", ...args];

test("the bot finishes every game in its inbox, and meets no rate limit", async () => {
  const player = await clientAt(worker.url).signUp();
  const games = [];
  for (const preset of ["classic", "shedio"])
    games.push(await player.create({ rules: { preset, maxMoves: 50 }, opponents: ["easy", "normal"] }));
  const bot = run(tsx("examples/bot.ts"), { SHED_TOKEN: player.token });
  for (const game of games) await bot.waitFor(new RegExp(`Game ${game.id}: place \\d`));
  expect(worker.logs.join()).not.toContain("rate_limited");
});

test("the terminal game is played to its end", async () => {
  const game = run(tsx("examples/terminal/play.ts", "shedio", "easy"));
  game.child.stdin.end(`hint\npowers\nnonsense\n${"\n".repeat(1100)}`);
  const { code, stdout } = await game.ended;
  expect(code).toBe(0);
  for (const words of [/\d+% to win if you put/, /not one of your moves/, /Easy bot: play/, /You win!|Game over/])
    expect(stdout).toMatch(words);
  expect(stdout).not.toContain("You: resign");
});

test.runIf(hasShellTools)("the shell script plays a whole game", async () => {
  const { code, stdout } = await run(["sh", "examples/game.sh"]).ended;
  expect([code, stdout]).toEqual([0, expect.stringContaining("finished in place 1")]);
});
