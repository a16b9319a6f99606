// Run in a process of its own by speed.ts: prints the CPU of one decision on the sight given on standard input.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { decide, LEVELS, makeBudget, type Sight, warmUp } from "../../src/bots/index.ts";
import { cpuMs } from "../../src/local/arena/measure.ts";

const level = LEVELS.find((name) => name === process.argv[2]) ?? "normal";
const sight: Sight = JSON.parse(readFileSync(0, "utf8"));

if (process.argv[3] === "warm") warmUp();
// Lets the loader's threads fall quiet, or their work would be counted.
await setTimeout(200);
const start = cpuMs();
decide(level, sight, 0, makeBudget());
console.log(cpuMs() - start);
