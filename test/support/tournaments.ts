import { expect } from "vitest";
import { RESIGN } from "./client.ts";

export const pathOf = ({ id }, action) => `/v1/tournaments/${id}${action ? `/${action}` : ""}`;

export const act = (player, action, tournament, body) => player.ok("POST", pathOf(tournament, action), body);

export const enter = (player, tournament) => act(player, "join", tournament, { inviteCode: tournament.inviteCode });

export const readTournament = (player, tournament) => player.ok("GET", pathOf(tournament));

/** A tournament that these players have entered, and that has not started. */
export async function organize(organizer, entrants, options = {}) {
  const tournament = await organizer.ok("POST", "/v1/tournaments", { name: "Club", ...options });
  for (const player of entrants) await enter(player, tournament);
  return tournament;
}

/** The same, with its first round dealt: to these tables of players, if any are given. */
export async function start(organizer, entrants, options, tables) {
  const body = { tables: tables?.map((table) => table.map(({ id }) => id)) };
  return act(organizer, "rounds", await organize(organizer, entrants, options), body);
}

export const resign = (player, { gameId }) => player.post(`/v1/games/${gameId}/moves`, { move: RESIGN });

/** Ends a table's game with its players in the order that they have in `players`. */
export async function finishTable(players, table) {
  const seated = players.filter(({ id }) => table.playerIds.includes(id));
  for (const player of seated.slice(seated.length > 1 ? 1 : 0).reverse()) await resign(player, table);
}

export async function finishRound(players, { tables }) {
  for (const table of tables) await finishTable(players, table);
}

/** One field of each of these players' lines in the standings. */
export const column = ({ standings }, players, field) =>
  players.map(({ id }) => standings.find(({ playerId }) => playerId === id)[field]);

/** Enters many players at once, by SQL, as if each had joined. */
export async function fillWith(sql, { id }, count) {
  await sql(
    `with made as (insert into players (id, name, created_at)
        select gen_random_uuid(), 'Entrant ' || n, now() from generate_series(1, $2::int) n returning id),
      raised as (update tournaments set version = version + $2::int where id = $1 returning version, created_at)
    insert into entrants (tournament_id, player_id, number, created_at)
    select $1, made.id, version + 1 - row_number() over (), created_at from made, raised`,
    id,
    String(count),
  );
}

/**
 * Works the standings out again from the games themselves, as a player would, and expects each round to have seated
 * nobody twice and no other game to exist. `read` gives a game as the organizer sees it.
 */
export async function expectStandingsToMatchGames(sql, tournament, read) {
  const lines = new Map(tournament.standings.map(({ playerId }) => [playerId, { points: 0, games: 0 }]));
  for (const [index, { gameIds }] of tournament.rounds.entries()) {
    const games = await Promise.all(gameIds.map((id) => read({ id })));
    const seated = games.flatMap(({ seats }) => seats.flatMap(({ playerId }) => playerId ?? []));
    expect(new Set(seated).size).toBe(seated.length);
    for (const { seats, status, tournament: from } of games) {
      expect(from.round).toBe(index + 1);
      for (const { playerId, place } of status === "finished" ? seats.filter(({ playerId }) => playerId) : []) {
        const beaten = seats.reduce((sum, other) => sum + (Math.sign(other.place - place) + 1) / 2, -0.5);
        lines.get(playerId).points += beaten / (seats.length - 1);
        lines.get(playerId).games++;
      }
    }
  }
  for (const { playerId, points, games } of tournament.standings)
    expect(lines.get(playerId)).toEqual({ points: expect.closeTo(points), games });
  const stored = await sql("select id from games where state->'tournament'->>'id' = $1", tournament.id);
  expect(stored.flat().sort()).toEqual(tournament.rounds.flatMap(({ gameIds }) => gameIds).sort());
}
