import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { listen, shutDown } from "../src/local/listen.ts";

export interface ScratchPostgres {
  url: string;
  /** Stops as a crash would, so that the next start has to recover. */
  crash(): void;
  start(): void;
  remove(): void;
}

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Debian keeps the server's programs off the PATH. */
export function postgresProgram(name: string): string {
  const versions = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => Number(b) - Number(a))
    : [];
  return versions.map((version) => join(DEBIAN_VERSIONS, version, "bin", name)).find(existsSync) ?? name;
}

/** Postgres refuses to run as root. */
function serverAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listen(probe, "127.0.0.1", 0);
  await shutDown(probe);
  return port;
}

/** A throwaway server on loopback, for tests and benchmarks, from the Postgres that is installed. */
export async function startScratchPostgres(settings: readonly string[] = []): Promise<ScratchPostgres> {
  const folder = mkdtempSync(join(tmpdir(), "shed-postgres-"));
  const account = serverAccount();
  if (account) chownSync(folder, account.uid, account.gid);
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(postgresProgram(program), ["-D", join(folder, "data"), ...args], {
      cwd: folder,
      stdio: "pipe",
      ...account,
    });
  try {
    run("initdb", "--username=shed", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  } catch (cause) {
    rmSync(folder, { recursive: true });
    throw new Error("This needs the Postgres server's programs (initdb, pg_ctl): install Postgres", { cause });
  }
  const port = await freePort();
  const options = [`port=${port}`, "listen_addresses=127.0.0.1", `unix_socket_directories=${folder}`, ...settings];
  const start = (): void =>
    run("pg_ctl", "start", "-w", "-l", "log", "-o", options.map((option) => `-c ${option}`).join(" "));
  const crash = (): void => run("pg_ctl", "stop", "-m", "immediate");
  start();
  return {
    url: `postgres://shed@127.0.0.1:${port}/postgres`,
    crash,
    start,
    remove(): void {
      if (existsSync(join(folder, "data", "postmaster.pid"))) crash();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Returns the new database's URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `shed_${randomUUID().replaceAll("-", "")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`create database ${name}`);
  await client.end();
  return new URL(name, serverUrl).href;
}
