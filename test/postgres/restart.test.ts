import { expect, onTestFinished, test, vi } from "vitest";
import { startScratchPostgres } from "../../scripts/scratch-postgres.ts";
import { openServerPostgres } from "../../src/local/database/server.ts";
import { launch, SHED, serve } from "../support/cli.ts";
import { clientAt, times } from "../support/client.ts";
import { expectNothingLostOrRepeated, simulate } from "../support/simulation.ts";

async function ownServer() {
  const database = await startScratchPostgres();
  onTestFinished(database.remove);
  return database;
}

test("when Postgres crashes under load the service says 503, then recovers by itself with nothing lost", async () => {
  const database = await ownServer();
  const server = await serve({ DATABASE_URL: database.url });
  const nobody = clientAt(server.url);
  const players = await Promise.all(times(4, () => nobody.signUp()));
  const { told, done } = simulate({ players, tables: 8, moves: 400, seed: 3 });
  await Promise.race([done, vi.waitUntil(() => told.moves.length >= 150, { timeout: 100_000 })]);
  database.crash();
  const { status, headers } = await nobody.get("/health");
  expect([status, headers.get("Retry-After")]).toEqual([503, "1"]);
  database.start();
  await done;
  expect((await nobody.get("/health")).status).toBe(200);
  const postgres = await openServerPostgres(database.url);
  await expectNothingLostOrRepeated(postgres, told).finally(postgres.close);
});

test("several migrations at once all succeed", async () => {
  const { url } = await ownServer();
  const runs = await Promise.all(times(3, () => launch([...SHED, "migrate", "--database-url", url]).ended));
  expect(runs).toMatchObject(times(3, () => ({ code: 0, stdout: expect.stringContaining("is up to date") })));
});
