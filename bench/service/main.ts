import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { startScratchPostgres } from "../../scripts/scratch-postgres.ts";
import { measureCpu } from "./cpu.ts";
import { measureLongGame } from "./long-game.ts";
import { measureScale } from "./scale.ts";
import { measureThroughput } from "./throughput.ts";

const PARTS: Record<string, (serverUrl: string) => Promise<void>> = {
  throughput: (serverUrl) => measureThroughput(serverUrl, 5),
  cpu: measureCpu,
  length: measureLongGame,
  scale: measureScale,
};

const { args } = new Command("npm run bench --")
  .description("Measures the built Worker in workerd, over a throwaway Postgres server. Needs Linux.")
  .addArgument(new Argument("[parts...]", "by default, all").choices(Object.keys(PARTS)))
  .parse();

const postgres = await startScratchPostgres();
process.on("exit", postgres.remove);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}\n`);
for (const name of args.length > 0 ? args : Object.keys(PARTS)) await PARTS[name]?.(postgres.url);
process.exit(0);
