#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { type DatabaseOptions, openDatabase } from "./database.ts";
import { Failure } from "./failure.ts";
import { inPackage } from "./paths.ts";
import type { ServeOptions } from "./serve.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

const onOrOff = (flag: string, variable: string, description: string): Option =>
  new Option(`${flag} <state>`, description).env(variable).choices(["on", "off"]).default("on");

const withDatabase = (command: Command): Command =>
  command
    .addOption(
      new Option("--data-dir <folder>", "where the embedded Postgres keeps its data")
        .env("SHED_DATA_DIR")
        .default(".shed"),
    )
    .addOption(new Option("--database-url <url>", "a Postgres server, or Neon, to use instead").env("DATABASE_URL"));

const { version }: { version: string } = JSON.parse(readFileSync(inPackage("package.json"), "utf8"));

const program = new Command("shed").description("The card game Shed over HTTP.").version(version);

withDatabase(program.command("serve"))
  .description("migrate the database and run the service in workerd")
  .addOption(new Option("--port <number>", "0 picks a free one").env("PORT").argParser(parsePort).default(8787))
  .addOption(new Option("--host <address>", "the address to listen on").default("127.0.0.1"))
  .addOption(onOrOff("--rate-limit", "SHED_RATE_LIMIT", "off for tests and benchmarks"))
  .addOption(onOrOff("--expert", "SHED_EXPERT", "whether expert bots may be asked for"))
  .action(async (options: ServeOptions) => (await import("./serve.ts")).serve(options));

withDatabase(program.command("migrate"))
  .description("bring the database up to date")
  .action(async (options: DatabaseOptions) => {
    const postgres = await openDatabase(options);
    await postgres.close();
    console.log(`The database at ${postgres.location} is up to date.`);
  });

// A variable that is set but empty means the default, as it does in most shells' scripts.
for (const name of ["PORT", "SHED_DATA_DIR", "SHED_RATE_LIMIT", "SHED_EXPERT"]) {
  if (process.env[name] === "") delete process.env[name];
}

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(`shed: ${error.message}`);
  process.exit(1);
}
