import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { wrapPglite } from "../../src/local/database/embedded.ts";

/** Creating a PGlite takes seconds and loading a dump does not, so every test file starts from this one. */
export default async function setup({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), "shed-test-"));
  await mkdir(join(folder, "data"));
  const pglite = await PGlite.create(join(folder, "data", "postgres"));
  await wrapPglite(pglite, "memory").migrate();
  const dump = await pglite.dumpDataDir("none");
  await writeFile(join(folder, "template.tar"), Buffer.from(await dump.arrayBuffer()));
  await pglite.close();
  provide("templateDatabase", join(folder, "template.tar"));
  provide("templateDataFolder", join(folder, "data"));
  return () => rm(folder, { recursive: true });
}
