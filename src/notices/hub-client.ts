import { Problem } from "../model/problem.ts";
import { pause } from "../platform/races.ts";
import { logLostCall } from "../platform/services.ts";
import type { Env } from "../platform/settings.ts";
import { enforcesLimits } from "../platform/settings.ts";
import type { Hub } from "./hub.ts";
import type { Cursor } from "./notices.sql.ts";

declare global {
  namespace Cloudflare {
    interface Env {
      /** Without it, waits poll and there are no sockets. */
      HUB?: DurableObjectNamespace<Hub>;
    }
  }
}

/** What a wait can be woken for: a game, the notices of a player, or the name or holiday of one. */
export type Topic = `${"game" | "notices" | "name"}:${string}`;

/** Tells the waits on a topic the version or `seq` that it has reached. */
export type Ring = [topic: Topic, mark: number];

/** The mark of a change that has no number, such as a rename. It is past anything that a waiter has seen. */
export const UNNUMBERED = Number.MAX_SAFE_INTEGER;

export interface Interest {
  topics: Topic[];
  /** The version or `seq` that the waiter has read. Any ring for a later one counts, even from just before. */
  seen: number;
  /** Whose limit the wait counts against. Without one, the address's. */
  playerId: string | undefined;
  address: string;
}

export interface Stream extends Cursor {
  playerId: string;
  address: string;
}

/** Asks the hub for a socket: one that a wait listens on, or one that streams notices to a client. */
export type SocketRequest = { limited: boolean } & (({ call: "listen" } & Interest) | ({ call: "stream" } & Stream));

/**
 * A socket cannot be returned by RPC, so it is asked for by `fetch`, with the request in this header. The name has
 * "token" in it so that Cloudflare keeps the value out of its logs.
 */
export const SOCKET_HEADER = "Shed-Token-And-Topics";

/** A hub that is slower than this is taken to have failed. */
const CONNECT_TIMEOUT_MS = 3000;

export const hubOf = ({ HUB }: Env): DurableObjectStub<Hub> | undefined => HUB?.getByName("only");

/** Undefined if the hub is out of reach. */
async function connect(env: Env, request: SocketRequest): Promise<WebSocket | undefined> {
  const headers = { Upgrade: "websocket", [SOCKET_HEADER]: JSON.stringify(request) };
  const answer = hubOf(env)
    ?.fetch("https://hub/", { headers })
    .catch(() => logLostCall(request.call));
  // A race and not a signal, since aborting would also close a socket that opened in time.
  const response = await Promise.race([answer, pause(CONNECT_TIMEOUT_MS)]);
  if (response?.status === 429) throw new Problem("rate_limited", await response.text());
  return response?.webSocket ?? undefined;
}

export interface Listener {
  /** False once rings can no longer reach it. */
  readonly connected: boolean;
  /** Ends at a ring, at the loss of the connection, after `ms` or with the signal, whichever is first. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  close(): void;
}

function listenOn(socket: WebSocket, seen: number): Listener {
  let rung = new AbortController();
  const listener = {
    connected: true,
    async sleep(ms: number, signal: AbortSignal): Promise<void> {
      await pause(ms, AbortSignal.any([signal, rung.signal]));
      rung = new AbortController();
    },
    close(): void {
      if (listener.connected) socket.close(1000);
    },
  };
  const lose = (): void => {
    listener.connected = false;
    rung.abort();
  };
  socket.addEventListener("message", ({ data }) => Number(data) > seen && rung.abort());
  socket.addEventListener("close", lose);
  socket.addEventListener("error", lose);
  socket.accept();
  return listener;
}

/** Undefined if the hub is out of reach. Throws a problem for one wait too many. */
export async function listen(env: Env, interest: Interest): Promise<Listener | undefined> {
  const socket = await connect(env, { call: "listen", limited: enforcesLimits(env), ...interest });
  return socket && listenOn(socket, interest.seen);
}

/** The client's end of a socket that sends the notices past `sent`. */
export async function openStream(env: Env, stream: Stream): Promise<WebSocket> {
  const socket = await connect(env, { call: "stream", limited: enforcesLimits(env), ...stream });
  if (socket) return socket;
  throw new Problem("unavailable", "Sockets are out of service: wait on GET /v1/me/notices instead");
}
