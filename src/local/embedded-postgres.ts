import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { Failure, reasonOf } from "./failure.ts";
import { lockFolder } from "./lock.ts";
import { inPackage } from "./paths.ts";
import { asText, type Postgres } from "./postgres.ts";

export function wrapPglite(pglite: PGlite, location: string): Postgres {
  const typeIds = Object.keys({ ...pglite.parsers, ...pglite.serializers });
  const unchanged = Object.fromEntries(typeIds.map((id) => [id, asText]));
  return {
    location,
    async query(text, params) {
      const options = { rowMode: "array", parsers: unchanged, serializers: unchanged } as const;
      const { fields, rows, affectedRows } = await pglite.query(text, params, options);
      return { fields, rows, rowCount: affectedRows || rows.length };
    },
    migrate: () => migrate(drizzle(pglite), { migrationsFolder: inPackage("drizzle") }),
    close: () => pglite.close(),
  };
}

/** Made beside its place and then moved in, so that a start cut short leaves no half-made database. */
async function createCluster(cluster: string): Promise<void> {
  const draft = `${cluster}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, cluster);
}

export async function openEmbeddedPostgres(dataDir: string): Promise<Postgres> {
  const folder = resolve(dataDir);
  let unlock = async (): Promise<void> => {};
  try {
    await mkdir(folder, { recursive: true });
    unlock = await lockFolder(folder);
    const cluster = join(folder, "postgres");
    if (!existsSync(cluster)) await createCluster(cluster);
    const postgres = wrapPglite(await PGlite.create(cluster), folder);
    return { ...postgres, close: () => postgres.close().finally(unlock) };
  } catch (error) {
    await unlock();
    throw error instanceof Failure ? error : new Failure(`Cannot use the data folder ${folder}: ${reasonOf(error)}.`);
  }
}
