import { accessSync, constants, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command } from "commander";
import { reasonOf } from "../../src/local/failure.ts";
import { wholeNumber } from "../arena/input.ts";
import { showProgress } from "../arena/print.ts";
import { tune } from "./tune.ts";

const program = new Command("tune")
  .description("Learns the policy's weights by self-play. The defaults make the committed weights.")
  .option("--rounds <count>", "rounds of 2,000 games", wholeNumber(1), 1500)
  .option("--seed <number>", "picks the rules, deals and choices", wholeNumber(0), 1)
  .option("--out <file>", "where to write the weights", "src/bots/policy/weights.json")
  .parse();

const { rounds, seed, out } = program.opts<{ rounds: number; seed: number; out: string }>();

try {
  accessSync(dirname(out), constants.W_OK);
  const weights = tune(rounds, seed, (round) => showProgress(round, rounds, "rounds"));
  writeFileSync(out, JSON.stringify(weights));
  console.log(`Wrote ${out}. Run npm run format to lay it out.`);
} catch (error) {
  program.error(`error: ${reasonOf(error)}`);
}
