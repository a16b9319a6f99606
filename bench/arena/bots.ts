import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  type Budget,
  decide,
  LEVELS,
  lowest,
  random,
  type remember,
  type Sight,
  type startMemory,
} from "../../src/bots/index.ts";
import type { Move } from "../../src/engine/index.ts";
import { Failure, reasonOf } from "../../src/local/failure.ts";
import { MoveSchema } from "../../src/rules/moves.schemas.ts";
import { firstIssue } from "./input.ts";
import { releasedBot } from "./releases.ts";
import { STYLES } from "./styles.ts";

export interface Remembering {
  readonly startMemory: typeof startMemory;
  readonly remember: typeof remember;
}

export interface Bot {
  readonly name: string;
  readonly move: (sight: Sight, seed: number, budget: Budget) => Move;
  /** For a bot of another release, which has its own way of remembering a game. */
  readonly remembering?: Remembering;
}

const BUILT_IN: readonly Bot[] = [
  ...LEVELS.map((name): Bot => ({ name, move: (sight, seed, budget) => decide(name, sight, seed, budget) })),
  { name: "lowest", move: lowest },
  { name: "random", move: random },
  ...STYLES,
];

export const BOT_NAMES: string = BUILT_IN.map(({ name }) => name).join(", ");

/** A built-in bot, a level of an earlier release such as `hard@1.0.0`, or the path of a file. */
export async function findBot(name: string): Promise<Bot> {
  const [, levelName, release] = /^(\w+)@([\w.]+)$/.exec(name) ?? [];
  const level = LEVELS.find((known) => known === levelName);
  if (level && release) return releasedBot(level, release);
  return BUILT_IN.find((bot) => bot.name === name) ?? loadBot(name);
}

async function loadBot(name: string): Promise<Bot> {
  if (!existsSync(name)) throw new Failure(`${name} is neither a file nor one of ${BOT_NAMES}`);
  const { default: choose }: { default?: unknown } = await import(pathToFileURL(name).href).catch((error: unknown) => {
    throw new Failure(`${name} could not be loaded: ${reasonOf(error)}`);
  });
  if (typeof choose !== "function") throw new Failure(`${name} must export default a function from a sight to a move`);

  const ask = (sight: Sight, seed: number): unknown => {
    try {
      // A copy, so that a bot that sorts or edits what it is given cannot disturb the game.
      return choose(structuredClone(sight), seed);
    } catch (error) {
      throw new Failure(`${name} threw: ${reasonOf(error)}`);
    }
  };
  const move = (sight: Sight, seed: number): Move => {
    const answer = ask(sight, seed);
    if (answer instanceof Promise) throw new Failure(`${name} returned a promise: a bot must not be async`);
    const parsed = MoveSchema.safeParse(answer);
    if (!parsed.success) throw new Failure(`${name} did not return a move: ${firstIssue(parsed.error)}`);
    return parsed.data;
  };
  return { name, move };
}
