import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import type { Query } from "../database/postgres.ts";
import { inPackage } from "../paths.ts";

export const readMigrations = (): MigrationMeta[] => readMigrationFiles({ migrationsFolder: inPackage("drizzle") });

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const selectRows = async (query: Query, text: string, ...params: string[]): Promise<string[][]> =>
  (await query(text, params)).rows.map((row) => row.map(String));

/** The stamp of the latest migration that the database has, or 0. */
export async function latestMigration(query: Query): Promise<number> {
  const [journal] = await selectRows(query, "select 1 where to_regclass('drizzle.__drizzle_migrations') is not null");
  if (!journal) return 0;
  return Number(await selectRows(query, "select coalesce(max(created_at), 0) from drizzle.__drizzle_migrations"));
}

export async function pendingMigrations(query: Query): Promise<MigrationMeta[]> {
  const latest = await latestMigration(query);
  return readMigrations().filter(({ folderMillis }) => folderMillis > latest);
}

const TABLE_NAME = /(?:table|rename to)\s+(?:if not exists\s+)?(?:"?public"?\.)?"?(\w+)/gi;

/** Shed's tables are those that any migration makes: none can be forgotten, and a neighbour's are left alone. */
export async function listTables(query: Query): Promise<string[]> {
  const statements = readMigrations()
    .flatMap(({ sql }) => sql)
    .join(" ");
  const named = new Set(Array.from(statements.matchAll(TABLE_NAME), ([, name]) => name));
  const tables = await selectRows(query, "select tablename from pg_tables where schemaname = 'public' order by 1");
  return tables.flat().filter((table) => named.has(table));
}

/** The type of each column that can be written, by name. */
export async function columnsOf(query: Query, table: string): Promise<Map<string, string>> {
  const columns = await selectRows(
    query,
    `select attname, format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = $1::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum`,
    quoted(table),
  );
  return new Map(columns.map(([name = "", type = ""]) => [name, type]));
}

/** Whatever the server's own settings, values are written in forms that every Postgres reads back exactly. */
export async function fixFormats(query: Query): Promise<void> {
  const settings = ["datestyle = iso", "intervalstyle = postgres", "extra_float_digits = 3", "timezone = 'UTC'"];
  for (const setting of [...settings, "statement_timeout = 0"]) await query(`set local ${setting}`, []);
}
