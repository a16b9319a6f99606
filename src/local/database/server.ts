import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";
import { Failure, reasonOf } from "../failure.ts";
import { inPackage } from "../paths.ts";
import { asText, MIGRATION_LOCK, type Postgres, type Query } from "./postgres.ts";

function locationOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed && /^postgres(ql)?:$/.test(parsed.protocol)) return `${parsed.host}${parsed.pathname}`;
  throw new Failure("The database URL must look like postgres://user:password@host:5432/name.");
}

const types = { getTypeParser: () => asText };

/** Statements are not prepared for reuse, since Neon's proxy has Postgres plan each one afresh too. */
const queryOn =
  (client: pg.Pool | pg.PoolClient): Query =>
  async (text, values) => {
    const { fields, rows, rowCount } = await client.query({ text, values, rowMode: "array", types });
    return { fields: fields.map(({ name, dataTypeID }) => ({ name, dataTypeID })), rows, rowCount: rowCount ?? 0 };
  };

export async function openServerPostgres(url: string): Promise<Postgres> {
  const location = locationOf(url);
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 5000, keepAlive: true });
  // The pool drops a broken connection by itself, and the next query opens another.
  pool.on("error", () => {});
  // A connection that breaks while it is lent out fails its query, and must not also end the process.
  pool.on("connect", (client) => client.on("error", () => {}));
  try {
    await pool.query("select 1");
  } catch (error) {
    await pool.end();
    throw new Failure(`Cannot reach the database at ${location}: ${reasonOf(error)}.`);
  }
  return {
    location,
    query: queryOn(pool),
    async transaction(work) {
      const client = await pool.connect();
      try {
        await client.query("begin");
        const result = await work(queryOn(client));
        await client.query("commit");
        return result;
      } finally {
        // Closing the connection rolls back whatever is not committed.
        client.release(true);
      }
    },
    async migrate() {
      // Servers that start together take turns. A transaction's lock also holds through a connection pooler.
      const lock = await pool.connect();
      try {
        await lock.query(`begin; select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
        await migrate(drizzle(pool), { migrationsFolder: inPackage("drizzle") });
      } finally {
        lock.release(true);
      }
    },
    close: () => pool.end(),
  };
}
