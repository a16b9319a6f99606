import { signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Message } from "shed-sdk";
import { me } from "../app/account.ts";
import { counted } from "../app/words.ts";
import { inView } from "../notices/news.ts";
import { bookmarkOf, setBookmark } from "./bookmarks.ts";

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
  const { read, told } = bookmarkOf(id);
  const fresh = messages.filter(({ seq, playerId }) => seq > read && playerId !== me.value?.id);
  const latest = fresh.at(-1)?.seq ?? read;
  useEffect(() => {
    if (seen && (told || latest > read)) setBookmark(id, { read: latest, told: false });
    if (!seen && fresh.length > 0) unread.value = { count: fresh.length, end: end.current };
    return () => (unread.value = undefined);
  }, [seen, told, latest, fresh.length]);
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

/** For a row in a list of games or tournaments. */
export const UnreadNote = ({ id }: { id: string }): JSX.Element | null =>
  bookmarkOf(id).told ? <small class="unread-note">New message</small> : null;
