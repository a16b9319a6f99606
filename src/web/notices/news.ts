import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameChanged, Notice } from "shed-sdk";

/** Counts up whenever anything on a page may have gone stale. Lists load again when it does. */
export const edition = signal(0);

export const inView = signal(!document.hidden);

/** A notice, or word that a game has changed. A change made in another tab has no version. */
export type News = Notice | (Omit<GameChanged, "version"> & { version?: number });

/** Undefined means that anything may have changed, as after a lost connection. */
type Listener = (news: News | undefined) => void;

const listeners = new Set<Listener>();
const otherTabs = new BroadcastChannel("shed.news");

/** Long enough to gather a backlog of notices into one reload. */
const GATHER_MS = 100;

let gathering: number | undefined;

/** Tells this tab alone. Lists that are out of sight wait until they are seen again. */
export function hear(news?: News): void {
  for (const listener of listeners) listener(news);
  clearTimeout(gathering);
  if (!document.hidden) gathering = window.setTimeout(() => edition.value++, GATHER_MS);
}

/** The server sends no notice of a player's own requests, so their tabs tell each other. */
export const tellOtherTabs = (gameId: string): void => otherTabs.postMessage(gameId);

export function announce(gameId: string): void {
  hear({ type: "changed", gameId });
  tellOtherTabs(gameId);
}

export function onNews(listener: Listener, until: AbortSignal): void {
  listeners.add(listener);
  until.addEventListener("abort", () => listeners.delete(listener));
}

/** A count to use as the key of `useLoad`. It goes up at news that `concerns` the page, and when any was missed. */
export function useNews(concerns: (news: News) => boolean): number {
  const [count, setCount] = useState(0);
  const latest = useRef(concerns);
  latest.current = concerns;
  useEffect(() => {
    const stop = new AbortController();
    onNews((news) => (!news || latest.current(news)) && setCount((last) => last + 1), stop.signal);
    return () => stop.abort();
  }, []);
  return count;
}

otherTabs.addEventListener("message", ({ data }: MessageEvent<string>) => hear({ type: "changed", gameId: data }));
document.addEventListener("visibilitychange", () => {
  inView.value = !document.hidden;
  // The player may have been busy on another device.
  if (inView.value) hear();
});
addEventListener("online", () => hear());
