import { readFileSync } from "node:fs";

/** The CPU time of a process's main thread, which is where workerd and Node run JavaScript. Linux only. */
export const cpuMs = (pid: number | undefined): number =>
  Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;

/** Whether that thread has work to do, even if it is waiting for a core. */
export const isRunning = (pid: number | undefined): boolean =>
  /^State:\s+R/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));

export const residentMb = (pid: number | undefined): number =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;

export async function cpuDuring(pid: number | undefined, work: () => Promise<unknown>): Promise<number> {
  const before = cpuMs(pid);
  await work();
  return cpuMs(pid) - before;
}

export const childrenOf = (pid: number | undefined): number[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
