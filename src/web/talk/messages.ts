import { useRef, useState } from "preact/hooks";
import type { Message, TalkClient } from "shed-sdk";
import { useLoad } from "../app/hooks.ts";
import { hasSocket, inView, useNews } from "../notices/news.ts";

const KEPT = 500;
const WAIT_SECONDS = 25;

export interface Messages {
  /** Oldest first. Undefined until they are loaded. */
  items: readonly Message[] | undefined;
  failure: string | undefined;
  /** Reads whatever is new, now. */
  refresh(): void;
  forget(playerId: string): void;
}

const MEANINGS = {
  forbidden: "You can no longer read this talk.",
  not_found: "You can no longer read this talk.",
};

/** Keeps a talk's messages up to date while the page is in view. It polls only if the socket is down. */
export function useMessages(client: TalkClient, id: string): Messages {
  const [items, setItems] = useState<readonly Message[]>();
  const [asked, setAsked] = useState(0);
  const after = useRef(0);
  const heard = useNews((news) => news.type === "said" && news.talkId === id);
  const polls = inView.value && !hasSocket.value;
  async function read(wait: number, signal: AbortSignal): Promise<void> {
    const page = await client.read(id, { after: after.current, wait, signal });
    signal.throwIfAborted();
    after.current = page.nextAfter;
    setItems((known = []) => [...known, ...page.items].slice(-KEPT));
  }
  const { failure } = useLoad(
    async (signal) => {
      if (inView.value) await read(0, signal);
      while (polls) await read(WAIT_SECONDS, signal);
    },
    [asked, heard, polls].join(),
    MEANINGS,
  );
  return {
    items,
    failure,
    refresh: () => setAsked((count) => count + 1),
    forget: (playerId) => setItems((known) => known?.filter((message) => message.playerId !== playerId)),
  };
}
