const HEARTBEAT_MS = 30_000;

/** What the standard `WebSocket` and the one in `ws` have in common. */
interface Socket {
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  send(text: string): void;
  close(): void;
}

export interface SocketHooks {
  signal?: AbortSignal;
  onSocket?(isOpen: boolean): void;
  /** What to send back for a message, if anything. */
  answer(message: string): string | undefined;
}

async function connect(url: string, protocols: string[]): Promise<Socket> {
  // Node has its own from version 22.
  if (typeof WebSocket === "function") return new WebSocket(url, protocols);
  return new (await import("ws")).WebSocket(url, protocols);
}

/** A socket's messages. It ends, without an error, when the socket fails to open, closes or stops answering pings. */
export async function* messagesOf(url: string, protocols: string[], hooks: SocketHooks): AsyncGenerator<string> {
  const { signal, onSocket, answer } = hooks;
  const socket = await connect(url, protocols).catch(() => undefined);
  if (!socket) return;
  const unread: string[] = [];
  let answered = false;
  let ended = false;
  let wake = (): void => {};
  const end = (): void => {
    ended = true;
    wake();
  };
  socket.addEventListener("open", () => {
    answered = true;
    onSocket?.(true);
  });
  socket.addEventListener("message", ({ data }) => {
    answered = true;
    if (data === "pong") return;
    unread.push(String(data));
    const reply = answer(String(data));
    if (reply) socket.send(reply);
    wake();
  });
  socket.addEventListener("close", end);
  socket.addEventListener("error", end);
  signal?.addEventListener("abort", end);
  const heartbeat = setInterval(() => {
    if (answered && !ended) socket.send("ping");
    else end();
    answered = false;
  }, HEARTBEAT_MS);
  try {
    while (!signal?.aborted) {
      const message = unread.shift();
      if (message !== undefined) yield message;
      else if (ended) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    clearInterval(heartbeat);
    signal?.removeEventListener("abort", end);
    socket.close();
    onSocket?.(false);
  }
}
