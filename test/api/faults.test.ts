import { expect, test } from "vitest";
import { useService } from "../support/service.ts";
import { expectNothingLostOrRepeated, makeFaults, simulate } from "../support/simulation.ts";

const service = useService();

const moves = Number(process.env.SIMULATED_MOVES ?? 600);

test(`${moves} moves over a faulty database are each stored once`, { timeout: 120_000 + moves * 100 }, async () => {
  const players = await service.players(5);
  const faults = makeFaults(1);
  service.intercept = (text, run) => {
    // A long run would otherwise keep every query.
    service.queries.length = 0;
    return faults.intercept(text, run);
  };
  const { told, done } = simulate({ players, tables: 12, moves, seed: 1 });
  await done;
  await expectNothingLostOrRepeated(service.postgres, told);
  expect(Math.min(...Object.values(faults.counts))).toBeGreaterThan(moves / 20);
  console.info(`${told.moves.length} moves in ${told.games.length} games, with queries`, faults.counts);
});

test("a database that never answers is a 503, not a hang", async () => {
  const ada = await service.signUp();
  service.intercept = () => new Promise(() => {});
  expect((await ada.get("/v1/me")).body.code).toBe("unavailable");
  service.intercept = undefined;
  expect((await ada.get("/v1/me")).status).toBe(200);
});
