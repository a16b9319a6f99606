import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished, vi } from "vitest";

export const SHED = [process.execPath, "dist/local/cli.js"];

/** The shell examples need more than Node. */
export const hasShellTools = ["bash", "curl", "jq"].every((tool) => spawnSync(tool, ["--version"]).status === 0);

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "shed-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A data folder whose database is already made, which saves `shed serve` several seconds. */
export function dataFolder() {
  const folder = scratchFolder();
  cpSync(inject("templateDataFolder"), folder, { recursive: true });
  return folder;
}

/** Starts a program in a process group of its own, which is ended with the test. */
export function launch([command, ...args], { env = {}, cwd = undefined } = {}) {
  const child = spawn(command, args, {
    cwd,
    detached: true,
    env: { ...process.env, DATABASE_URL: "", SHED_ADMIN_TOKEN: "", NO_COLOR: "1", ...env },
  });
  const run = {
    child,
    stdout: "",
    stderr: "",
    ended: once(child, "close").then(([code]) => ({ code, stdout: run.stdout, stderr: run.stderr })),
    /** As a terminal sends Ctrl-C: to every process in the group. */
    signalGroup: (signal) => process.kill(-child.pid, signal),
    async waitFor(pattern) {
      await vi.waitUntil(() => pattern.test(run.stdout) || child.exitCode !== null, { timeout: 100_000 });
      const match = pattern.exec(run.stdout);
      if (!match) throw new Error(`It ended first: ${run.stdout}${run.stderr}`);
      return match;
    },
  };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => {
      run[stream] += text;
    });
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null) run.signalGroup("SIGKILL");
    await run.ended;
  });
  return run;
}

/** `shed serve`, once it is ready. */
export async function serve(env, command = [...SHED, "serve"], cwd = undefined) {
  const run = launch(command, {
    env: { PORT: "0", SHED_RATE_LIMIT: "off", SHED_DATA_DIR: scratchFolder(), ...env },
    cwd,
  });
  const [, url] = await run.waitFor(/ready at (\S+),/);
  return Object.assign(run, { url, port: new URL(url).port });
}
