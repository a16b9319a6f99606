import { expect } from "vitest";

const AGE = "now() - random() * interval '1 day'";
const LATER = "now() + interval '5 days'";

/** A row of each table for each `id`, in an order that suits the foreign keys. One game in ten is open. */
const FILLER = {
  "players (id, name, created_at)": "id, 'Filler', now()",
  "tokens (hash, player_id, created_at)": "id, id, now()",
  "link_codes (hash, player_id, token_hash, expires_at)": `id, id, id, ${LATER}`,
  "games (id, version, state, player_ids, waiting_on, creator_id, lobby, due_at, created_at, updated_at)": `id, 0, '{}',
    array[id], '{}', id, case n % 20 when 0 then 'waiting' when 10 then 'playing' end,
    case when n % 10 = 0 then ${LATER} end, ${AGE}, now()`,
  "seats (game_id, player_id, status, open, created_at, updated_at)": `id, id, 'finished', n % 10 = 0, ${AGE}, ${AGE}`,
  "invitations (game_id, player_id, host_id, created_at)": "id, id, id, now()",
  "standings (series_id, entrant, games, wins, sheds, points)": "id, id, 1, 1, 0, 1",
  "histories (game_id, version, lines)": "id, 1, ''",
  "events (game_id, version, event)": "id, 1, '{}'",
  "receipts (player_id, key, request, reply, created_at)": `id, id, id, '{}', ${LATER}`,
  "ratings (player_id, preset, mu, sigma, rating, games, wins)": "id, 'classic', 25, 8, random(), 1, 1",
  "tournaments (id, version, organizer_id, name, visibility, invite_code, terms, status, round, earlier_rounds, created_at)": `id,
    0, id, '', case n % 20 when 0 then 'public' else 'private' end, id, '{}',
    case n % 10 when 0 then 'playing' else 'finished' end, 1, '[]', ${AGE}`,
  "entrants (tournament_id, player_id, number, open, created_at)": `id, id, 1, n % 10 = 0, ${AGE}`,
  "pairings (game_id, tournament_id, number, player_ids, places)":
    "id, id, 0, array[id], case when n % 10 > 0 then '[1]'::json end",
  "talks (id, game_id, seq)": "id, id, 1",
  "messages (talk_id, seq, player_id, at, text)": "id, 1, id, now(), ''",
  "notice_counters (player_id, seq)": "id, 1",
  "notices (player_id, seq, version, game_id, at, type, text)": `id, 1, 1, id, ${LATER}, 'turn', ''`,
  "receivers (id, player_id, kind, url, secret, token_hash, delivered, created_at)":
    "id, id, case n % 2 when 0 then 'push' else 'webhook' end, id, '', id, 1, now()",
};

/**
 * Fills the tables that grow with enough rows that the planner would rather not read them all, and expects it not to
 * for any query that the service has made. Returns how many different queries that was.
 */
export async function expectNoTableScans(service, isWanted = () => true) {
  for (const [table, values] of Object.entries(FILLER)) {
    await service.sql(
      `insert into ${table} select ${values} from generate_series(1, 5000) n, cast(md5(n::text) as uuid) id`,
    );
  }
  await service.sql("analyze");
  const scan = new RegExp(
    `Seq Scan on (${Object.keys(FILLER)
      .map((table) => table.split(" ")[0])
      .join("|")})\\b`,
  );
  const queries = new Map(
    service.queries.filter(({ text }) => isWanted(text)).map(({ text, params }) => [text, params]),
  );
  for (const [text, params] of queries) {
    expect.soft((await service.sql(`explain ${text}`, ...params)).join("\n"), text).not.toMatch(scan);
  }
  return queries.size;
}
