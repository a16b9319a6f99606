import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { Miniflare } from "miniflare";
import { readDeployment } from "./deployment.ts";
import { inPackage } from "./paths.ts";
import { superviseWorkerd } from "./watchdog.ts";

export interface WorkerOptions {
  /** The Worker's secrets and variables. */
  variables: Record<string, string>;
  /** By default, the built Worker. */
  script?: string;
  /** By default, the log goes to standard output. */
  readLog?(log: Readable): void;
}

export interface RunningWorker {
  url: string;
  pid: number | undefined;
  /** Settles if workerd ends, whoever ended it. */
  exited: Promise<void>;
  runCron(): Promise<void>;
  close(): Promise<void>;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Miniflare exits the process on these signals, which would leave the database unclosed. */
function keepingSignals<T>(create: () => T): T {
  const ours = STOP_SIGNALS.flatMap((signal) => process.listeners(signal));
  const created = create();
  for (const signal of STOP_SIGNALS) {
    for (const listener of process.listeners(signal)) if (!ours.includes(listener)) process.off(signal, listener);
  }
  return created;
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { script = inPackage("dist/worker/worker.js"), readLog = (log) => log.pipe(process.stdout) } = options;
  const deployment = readDeployment();
  const miniflare = keepingSignals(
    () =>
      new Miniflare({
        host: "127.0.0.1",
        port: 0,
        cf: false,
        modules: [{ type: "ESModule", path: script }],
        modulesRoot: dirname(script),
        compatibilityDate: deployment.compatibility_date,
        compatibilityFlags: deployment.compatibility_flags,
        bindings: options.variables,
        ratelimits: Object.fromEntries(deployment.ratelimits.map(({ name, simple }) => [name, { simple }])),
        assets: {
          directory: inPackage(deployment.assets.directory),
          routerConfig: { has_user_worker: true, static_routing: { user_worker: deployment.assets.run_worker_first } },
        },
        handleRuntimeStdio(stdout: Readable, stderr: Readable): void {
          readLog(stdout);
          stderr.on("data", (chunk: Buffer) => process.stderr.write(chunk));
        },
      }),
  );
  try {
    const workerd = await superviseWorkerd(() => miniflare.ready);
    return {
      url: (await miniflare.ready).origin,
      pid: workerd?.pid,
      exited: new Promise((resolve) => workerd?.once("exit", () => resolve())),
      runCron: async () => void (await (await miniflare.getWorker()).scheduled()),
      close: () => miniflare.dispose(),
    };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}
