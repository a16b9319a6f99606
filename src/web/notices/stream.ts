import { computed, effect, signal } from "@preact/signals";
import { isShedError, type Notice } from "shed-sdk";
import { me } from "../app/account.ts";
import { secondsSince } from "../app/clock.ts";
import { shed, signedOut } from "../app/server.ts";
import { recall, store } from "../app/storage.ts";
import { pause } from "../play/pace.ts";
import { hear, inView } from "./news.ts";
import { chime } from "./sound.ts";

const LOCK = "shed.notices";
const REST_MS = 10_000;
/** A notice older than this, or than the page, is a backlog being caught up with, and is not worth a sound or a banner. */
const FRESH_SECONDS = 60;
const CLOCK_SLACK_SECONDS = 2;

/** The newest notice that is worth telling the player of. */
export const latestNotice = signal<Notice | undefined>(undefined);

const otherTabs = new BroadcastChannel("shed.notices");

const isFresh = ({ at }: Notice): boolean =>
  secondsSince(at) < Math.min(FRESH_SECONDS, performance.now() / 1000 + CLOCK_SLACK_SECONDS);

function take(notice: Notice): void {
  hear(notice);
  if (inView.value && isFresh(notice)) latestNotice.value = notice;
}

/** Where a tab stops, the next resumes. */
async function listen(playerId: string, signal: AbortSignal): Promise<void> {
  const key = `notices.${playerId}`;
  while (!signal.aborted) {
    try {
      for await (const notice of shed.notices({ after: Number(recall(key) ?? 0), signal })) {
        store(key, String(notice.seq));
        take(notice);
        otherTabs.postMessage(notice);
        if (notice.type === "turn" && isFresh(notice)) chime();
      }
    } catch (error) {
      if (signal.aborted || isShedError(error, "unauthenticated")) return;
      await pause(REST_MS);
    }
  }
}

/**
 * Listens for all tabs while this one holds the lock. A phone may freeze a tab that is out of sight, lock and all, so
 * a tab takes the lock when it comes into view. The tab that loses it queues again.
 */
async function share(playerId: string, until: AbortSignal): Promise<void> {
  for (let steal = !document.hidden; !until.aborted; ) {
    const over = new AbortController();
    const signal = AbortSignal.any([until, over.signal]);
    let holding = false;
    let seen = false;
    const onSight = (): void => {
      seen = !document.hidden && !holding;
      if (seen) over.abort();
    };
    document.addEventListener("visibilitychange", onSight, { signal });
    const hold = (): Promise<void> => {
      holding = true;
      return listen(playerId, signal);
    };
    // Rejected when the lock is stolen or the wait for it is given up. Fulfilled only when there is no more to hear.
    const done = await navigator.locks.request(LOCK, steal ? { steal } : { signal }, hold).then(
      () => true,
      () => false,
    );
    over.abort();
    if (done) return;
    steal = seen;
  }
}

export function followNotices(): void {
  addEventListener("hashchange", () => (latestNotice.value = undefined));
  otherTabs.addEventListener("message", ({ data }: MessageEvent<Notice>) => take(data));
  const playerId = computed(() => (signedOut.value ? undefined : me.value?.id));
  effect(() => {
    const id = playerId.value;
    if (!id) return undefined;
    const stop = new AbortController();
    // Pages served over plain HTTP have no locks, so there each tab listens while it is in view.
    if (navigator.locks) share(id, stop.signal);
    else if (inView.value) listen(id, stop.signal);
    return () => stop.abort();
  });
}
