import { signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Message } from "shed-sdk";
import { me } from "../app/account.ts";
import { onChangeElsewhere, recallJson, storeJson } from "../app/storage.ts";
import { counted } from "../app/words.ts";
import { inView } from "../notices/news.ts";

const TALKS_REMEMBERED = 300;

/** By talk, the `seq` of the last message that this browser has shown. The latest talk is last. */
type Bookmarks = Record<string, number | undefined>;

const stored = (): Bookmarks => recallJson<Bookmarks>("talks") ?? {};

const bookmarks = signal(stored());

onChangeElsewhere("talks", () => (bookmarks.value = stored()));

export const bookmarkOf = (id: string): number => bookmarks.value[id] ?? 0;

function setBookmark(id: string, seq: number): void {
  const others = Object.entries(bookmarks.value).filter(([other]) => other !== id);
  bookmarks.value = Object.fromEntries([...others, [id, seq]].slice(-TALKS_REMEMBERED));
  storeJson("talks", bookmarks.value);
}

function useOnScreen(element: RefObject<HTMLElement>): boolean {
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setOnScreen(!!changes.at(-1)?.isIntersecting));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return onScreen && inView.value;
}

/** What is unread in this page's talk, and the element that is on the screen when its newest message is. */
const unread = signal<{ count: number; end: HTMLElement | null } | undefined>(undefined);

/** Counts the messages that the player has not seen. They have seen them all once `end` is on their screen. */
export function useUnread(id: string, messages: readonly Message[], end: RefObject<HTMLElement>): void {
  const seen = useOnScreen(end);
  const fresh = messages.filter(({ seq, playerId }) => seq > bookmarkOf(id) && playerId !== me.value?.id);
  const latest = fresh.at(-1)?.seq;
  useEffect(() => {
    if (!latest) return undefined;
    if (seen) return setBookmark(id, latest);
    unread.value = { count: fresh.length, end: end.current };
    return () => (unread.value = undefined);
  }, [seen, latest, fresh.length]);
}

/** In the masthead, where it covers no card. It leads to a talk that is off the screen. */
export function UnreadMark(): JSX.Element | null {
  if (!unread.value) return null;
  const { count, end } = unread.value;
  const label = counted(count, "new message");
  return (
    <button
      type="button"
      class="unread"
      aria-label={label}
      title={label}
      onClick={() => end?.scrollIntoView({ block: "center" })}
    >
      {count}
    </button>
  );
}
