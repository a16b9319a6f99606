import { test, vi } from "vitest";
import { openEmbeddedPostgres } from "../../src/local/database/embedded.ts";
import { dataFolder, serve } from "../support/cli.ts";
import { clientAt, times } from "../support/client.ts";
import { expectNothingLostOrRepeated, simulate } from "../support/simulation.ts";

test("kill -9 under load loses no acknowledged move and repeats none", { timeout: 400_000 }, async () => {
  const SHED_DATA_DIR = dataFolder();
  let server = await serve({ SHED_DATA_DIR });
  const players = await Promise.all(times(4, () => clientAt(server.url).signUp()));
  const { told, done } = simulate({ players, tables: 8, moves: 300, seed: 2 });
  for (const moves of [100, 200]) {
    await Promise.race([done, vi.waitUntil(() => told.moves.length >= moves, { timeout: 100_000 })]);
    server.child.kill("SIGKILL");
    await server.ended;
    server = await serve({ SHED_DATA_DIR, PORT: server.port });
  }
  await done;
  server.child.kill("SIGTERM");
  await server.ended;
  const postgres = await openEmbeddedPostgres(SHED_DATA_DIR);
  await expectNothingLostOrRepeated(postgres, told).finally(postgres.close);
});
