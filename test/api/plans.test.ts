import { expect, test } from "vitest";
import { RESIGN, seatAll, times } from "../support/client.ts";
import { DAY, useService } from "../support/service.ts";

const service = useService();

async function useEverything() {
  const [ada, ben] = await service.players(2);
  await ada.post("/v1/games", {}, { "Idempotency-Key": "key" });
  await Promise.all(times(2, () => ada.create({ opponents: ["human"], visibility: "public" })));
  const game = await seatAll([ada, ben], { rated: true });
  await ben.tryMove(game, RESIGN, "key");
  await ada.post(`/v1/games/${game.id}/rematch`);
  await ada.events(game);
  for (const list of ["games?", "games?turn=mine&", "games?status=waiting&", "lobby?", "leaderboard?"])
    await ada.all(`/v1/${list}limit=1`);
  await ada.ok("PATCH", "/v1/me", { name: "Ada" });
  await ada.get(`/v1/players/${ben.id}`);
  await ada.ok("DELETE", "/v1/me");
  service.advance(2 * DAY);
  await service.cron();
}

/** Enough rows that the planner would rather not read them all. */
const FILLER = [
  "insert into players select md5(n::text)::uuid, 'Player', n, now() from generate_series(1, 20000) n",
  `insert into games select id, 0, '{}', array[id], '{}', null, token_hash like '%0', null,
    case when token_hash like '%0' then now() + interval '5 days' end, now() - random() * interval '1 day' from players where name = 'Player'`,
  "insert into seats select id, id, 'finished', 1, due_at is not null, created_at from games where state::text = '{}'",
  "insert into events select id, 1, '{}' from games where state::text = '{}'",
  "insert into receipts select id, 'key', '', '{}', now() + interval '5 days' from games where state::text = '{}'",
  "insert into ratings select id, 'classic', 25, 8, random(), 1, 1 from games where state::text = '{}'",
  "analyze",
];

test("no query scans a table", async () => {
  await useEverything();
  for (const statement of FILLER) await service.sql(statement);
  const queries = new Map(service.queries.map(({ text, params }) => [text, params]));
  expect(queries.size).toBeGreaterThan(25);
  for (const [text, params] of queries) {
    expect((await service.sql(`explain ${text}`, ...params)).join("\n"), text).not.toContain("Seq Scan");
  }
});
