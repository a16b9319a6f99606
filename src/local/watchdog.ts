import { ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";

/** A shell waits on a pipe that only this process holds, and kills the child when the pipe closes. */
function dieTogether(child: ChildProcess): void {
  // Windows ends a process's children with it.
  if (process.platform === "win32") return;
  const watchdog = spawn("/bin/sh", ["-c", `read _; kill -9 ${child.pid}`], { stdio: ["pipe", "ignore", "ignore"] });
  child.once("exit", () => watchdog.kill("SIGKILL"));
}

/**
 * Catches the workerd that `start` spawns, which Miniflare does not hand out, and ties its life to ours. Otherwise it
 * would outlive a `kill -9` and keep the port.
 */
export async function superviseWorkerd(start: () => Promise<unknown>): Promise<ChildProcess | undefined> {
  let workerd: ChildProcess | undefined;
  const onChild = (message: unknown): void => {
    const child = message instanceof Object && "process" in message ? message.process : undefined;
    if (!(child instanceof ChildProcess)) return;
    child.once("spawn", () => {
      if (!child.spawnfile.includes("workerd")) return;
      workerd = child;
      dieTogether(child);
    });
  };
  subscribe("child_process", onChild);
  try {
    await start();
    return workerd;
  } finally {
    unsubscribe("child_process", onChild);
  }
}
