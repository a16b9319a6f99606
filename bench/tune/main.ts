import { accessSync, constants, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command } from "commander";
import { wholeNumber } from "../../src/local/arena/input.ts";
import { showProgress } from "../../src/local/arena/print.ts";
import { reasonOf } from "../../src/local/failure.ts";
import { tune } from "./tune.ts";

const program = new Command("tune")
  .description("Learns the policy and the value function by self-play. The defaults make the committed weights.")
  .option("--rounds <count>", "rounds of about 400 games", wholeNumber(1), 3200)
  .option("--seed <number>", "picks the rules, deals and choices", wholeNumber(0), 1)
  .option("--out <file>", "where to write the weights", "src/bots/weights.json")
  .parse();

const { rounds, seed, out } = program.opts<{ rounds: number; seed: number; out: string }>();

const asBase64 = (_: string, value: unknown): unknown =>
  value instanceof Int8Array ? Buffer.from(value.buffer).toString("base64") : value;

try {
  accessSync(dirname(out), constants.W_OK);
  const weights = tune(rounds, seed, (round) => showProgress(round, rounds, "rounds"));
  writeFileSync(out, `${JSON.stringify(weights, asBase64, 2)}\n`);
  console.log(`Wrote ${out}.`);
} catch (error) {
  program.error(`error: ${reasonOf(error)}`);
}
