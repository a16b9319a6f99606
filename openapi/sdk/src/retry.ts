import { ConnectionError, isShedError, ShedError } from "./errors.ts";
import type { Abortable, Problem } from "./types.ts";

export type Send<Data> = (signal: AbortSignal) => Promise<{ data?: Data; error?: Problem; response: Response }>;

export interface RetryPolicy extends Abortable {
  retries: number;
  timeoutMs: number;
  /** Whether a second copy of the request can do no harm. */
  repeatable: boolean;
}

/** A caller would rather hear of a daily limit, or a full server, than wait it out. */
const LONGEST_RETRY_MS = 60_000;

export function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

async function attempt<Data>(send: Send<Data>, { signal, timeoutMs }: RetryPolicy): Promise<Data> {
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  try {
    const { data, error, response } = await send(cancel.signal).catch((cause: unknown) => {
      throw new ConnectionError("The Shed server could not be reached", { cause });
    });
    if (data !== undefined) return data;
    if (error?.code) throw new ShedError(error, Number(response.headers.get("Retry-After")) || undefined);
    throw new ConnectionError(`Something other than the Shed server answered, with status ${response.status}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

export async function withRetries<Data>(send: Send<Data>, policy: RetryPolicy): Promise<Data> {
  const { signal, retries, repeatable } = policy;
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await attempt(send, policy);
    } catch (error) {
      signal?.throwIfAborted();
      const unsure = error instanceof ConnectionError || isShedError(error, "unavailable");
      if (failures >= retries || !(isShedError(error, "rate_limited") || (unsure && repeatable))) throw error;
      const asked = error instanceof ShedError ? (error.retryAfter ?? 0) * 1000 : 0;
      if (asked > LONGEST_RETRY_MS) throw error;
      const backOff = Math.min(200 * 2 ** failures, 10_000) * (0.5 + Math.random() / 2);
      await sleep(asked + backOff, signal);
    }
  }
}
