import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { createDatabase } from "../../scripts/scratch-postgres.ts";
import { launch, SHED, scratchFolder, serve } from "../support/cli.ts";
import { clientAt } from "../support/client.ts";
import { notifyTwice, seqsOf } from "../support/notices.ts";

const newDatabase = async () => ({ DATABASE_URL: await createDatabase(inject("postgresUrl")) });

async function shed(env, ...args) {
  const run = launch([...SHED, ...args], { env: { ...env, SHED_DATA_DIR: scratchFolder() } });
  expect(await run.ended).toMatchObject({ code: 0 });
}

test("a second server on one database warns, and the first does not", async () => {
  const env = await newDatabase();
  const [first, second] = [await serve(env), await serve(env)];
  expect([first.stderr, second.stderr]).toEqual(["", expect.stringMatching(/another `shed serve`/)]);
});

test("after a restore, a client misses no notice for having seen later ones", async () => {
  const [lost, restored, file] = [await newDatabase(), await newDatabase(), join(scratchFolder(), "shed.backup")];
  const nobody = clientAt((await serve(lost)).url);
  const players = [await nobody.signUp(), await nobody.signUp()];
  await shed(lost, "backup", file);
  await notifyTwice(...players);

  await shed(restored, "restore", file);
  const { url } = await serve(restored);
  const [ada, ben] = players.map(({ token }) => clientAt(url, token));
  await notifyTwice(ada, ben);
  const { items, latest } = await ada.ok("GET", "/v1/me/notices?after=2");
  expect(seqsOf(items)).toEqual([latest - 1, latest]);

  await shed(restored, "migrate", "--restored");
  expect((await ada.ok("GET", "/v1/me/notices")).latest).toBeGreaterThanOrEqual(latest + 1_000_000);
});
