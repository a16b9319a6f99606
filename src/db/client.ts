import { neon, neonConfig } from "@neondatabase/serverless";
import { drizzle, type NeonHttpDatabase } from "drizzle-orm/neon-http";

export type Database = NeonHttpDatabase;

/** Long enough for a sleeping Neon compute to wake, short enough for a prompt 503. */
const QUERY_TIMEOUT_MS = 5000;

const neonEndpoint = neonConfig.fetchEndpoint;

// A loopback address is the local gateway, which speaks Neon's protocol without TLS.
neonConfig.fetchEndpoint = (host, port, options): string => {
  if (host === "127.0.0.1") return `http://${host}:${port}/sql`;
  return typeof neonEndpoint === "string" ? neonEndpoint : neonEndpoint(host, port, options);
};

// The reply is read here, so that the timeout covers its body and the timer can be dropped.
neonConfig.fetchFunction = async (url: string, init: RequestInit): Promise<Reply> => {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), QUERY_TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...init, signal: timeout.signal });
    const body = await response.text();
    return { ok: response.ok, status: response.status, text: async () => body, json: async () => JSON.parse(body) };
  } finally {
    clearTimeout(timer);
  }
};

type Reply = Pick<Response, "ok" | "status" | "text" | "json">;

let latest: { url: string; db: Database } | undefined;

function isPostgresUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, username, hostname } = new URL(url);
  return /^postgres(ql)?:$/.test(protocol) && username !== "" && hostname !== "";
}

/** Undefined if the address is not a Postgres URL. The client holds no connection, so requests can share it. */
export function connect(url: string): Database | undefined {
  if (latest?.url !== url) latest = isPostgresUrl(url) ? { url, db: drizzle(neon(url)) } : undefined;
  return latest?.db;
}
