import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { z } from "zod";
import { Failure, reasonOf } from "../../src/local/failure.ts";
import { inPackage } from "../../src/local/paths.ts";
import { parseContact, parseDays, parseOrigins, parseShards } from "../../src/local/settings.ts";
import type { NeonProject } from "./neon.ts";

const oneOf =
  (...choices: string[]) =>
  (text: string): string => {
    if (choices.includes(text)) return text;
    throw new Error(`Give ${choices.join(" or ")}.`);
  };

const upTo =
  (most: number) =>
  (text: string): number => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new Error(`Give a whole number, from 1 to ${most}.`);
  };

const PARSERS: Readonly<Record<string, (text: string) => string | number>> = {
  SHED_EXPERT: oneOf("on", "off"),
  SHED_GAMES_PER_DAY: upTo(1_000_000),
  SHED_KEEP_BOT_GAMES_DAYS: parseDays,
  SHED_PUSH_CONTACT: parseContact,
  SHED_SHARDS: parseShards,
  SHED_SIGNUP: oneOf("open", "closed"),
  SHED_STORAGE_MB: upTo(100_000_000),
  SHED_SWEEP_BATCHES: upTo(1000),
  SHED_WEBHOOK_ORIGINS: parseOrigins,
};

/** Those that the environment gives. They are stored as secrets, which later deployments keep. */
export function givenSettings(): Record<string, string> {
  const settings: Record<string, string> = {};
  for (const [name, parseValue] of Object.entries(PARSERS)) {
    const text = process.env[name]?.trim();
    try {
      if (text) settings[name] = String(parseValue(text));
    } catch (error) {
      throw new Failure(`${name} is not valid. ${reasonOf(error)}`);
    }
  }
  return settings;
}

const ConfigSchema = z.looseObject({
  assets: z.looseObject({ directory: z.string() }),
  vars: z.record(z.string(), z.unknown()),
});

/** `wrangler.toml`, placed beside the database, for the bundle that is already built. A secret replaces its default. */
export function configFor({ region, location }: NeonProject, secretNames: readonly string[]): object {
  const tracked = ConfigSchema.parse(parse(readFileSync(inPackage("wrangler.toml"), "utf8")));
  const { build: _build, minify: _minify, assets, vars, ...rest } = tracked;
  const defaults = Object.entries({ ...vars, ...(location && { SHED_LOCATION: location }) });
  return {
    ...rest,
    main: inPackage("dist/worker/worker.js"),
    no_bundle: true,
    assets: { ...assets, directory: inPackage(assets.directory) },
    placement: { region },
    vars: Object.fromEntries(defaults.filter(([name]) => !secretNames.includes(name))),
  };
}
