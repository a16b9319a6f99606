import { Failure, reasonOf } from "./failure.ts";
import type { Postgres } from "./postgres.ts";

export interface DatabaseOptions {
  dataDir: string;
  databaseUrl?: string;
}

/** Opens the server's Postgres if one is named, or else the embedded one, and brings it up to date. */
export async function openDatabase({ dataDir, databaseUrl }: DatabaseOptions): Promise<Postgres> {
  const postgres = databaseUrl
    ? await (await import("./server-postgres.ts")).openServerPostgres(databaseUrl)
    : await (await import("./embedded-postgres.ts")).openEmbeddedPostgres(dataDir);
  try {
    await postgres.migrate();
    return postgres;
  } catch (error) {
    await postgres.close();
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    throw new Failure(`Cannot migrate the database at ${postgres.location}: ${reasonOf(cause)}.`);
  }
}
