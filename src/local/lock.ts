import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpath, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf, Failure } from "./failure.ts";
import { shutDown } from "./listen.ts";

/** The most that macOS allows. */
const MAX_SOCKET_PATH = 103;

function socketFor(folder: string): string {
  const name = `shed-${createHash("sha256").update(folder).digest("hex").slice(0, 16)}`;
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  const inside = join(folder, "lock");
  return Buffer.byteLength(inside) <= MAX_SOCKET_PATH ? inside : join(tmpdir(), name);
}

async function answers(socket: string): Promise<boolean> {
  const probe = connect(socket);
  try {
    await once(probe, "connect");
    return true;
  } catch {
    return false;
  } finally {
    probe.destroy();
  }
}

/**
 * PGlite does not lock its folder. This lock is a listening socket, which dies with its process: unlike a lock file,
 * it can never be left held by a server that was killed. Returns the function that releases it.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const socket = socketFor(await realpath(folder));
  const lock = createServer((probe) => probe.destroy()).unref();
  try {
    await once(lock.listen(socket), "listening");
  } catch (error) {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    if (await answers(socket)) {
      throw new Failure(`The data folder ${folder} is locked by another Shed: stop that one, or set SHED_DATA_DIR.`);
    }
    await rm(socket, { force: true });
    await once(lock.listen(socket), "listening");
  }
  return () => shutDown(lock);
}
