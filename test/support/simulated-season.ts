import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { RESIGN, times } from "./client.ts";
import { persist } from "./simulation.ts";
import { pathOf } from "./tournaments.ts";

const PAUSE_MS = 100;

/**
 * Runs a tournament to its end while requests fail, each of them sent twice at once. Entrants find their games in their
 * own lists, and one now and then reads the tournament. In the second round one leaves, and one deletes their account.
 */
export async function simulateSeason({ organizer, club, terms, random }) {
  async function post(player, path, body) {
    const headers = { "Idempotency-Key": crypto.randomUUID() };
    const replies = await Promise.all(times(2, () => persist(() => player.post(path, body, headers))));
    expect(replies.map(({ status }) => status < 300)).toEqual([true, true]);
    return replies[0].body;
  }
  const read = async (player, path) => (await persist(() => player.get(path))).body;

  let tournament = await post(organizer, "/v1/tournaments", { name: "Club", ...terms });
  const { inviteCode } = tournament;
  await Promise.all(club.map((player) => post(player, pathOf(tournament, "join"), { inviteCode })));
  await post(organizer, pathOf(tournament, "rounds"));

  async function play(player, index) {
    for (; tournament.status !== "finished"; await sleep(PAUSE_MS)) {
      if (random(2 * club.length) === 0) {
        const seen = await read(organizer, pathOf(tournament));
        if (tournament.status !== "finished") tournament = seen;
      }
      const [game] = (await read(player, "/v1/games?turn=mine")).items;
      if (game?.tournament.round === 2 && index === 0) return persist(() => player.request("DELETE", "/v1/me"));
      if (game?.tournament.round === 2 && index === 1) await post(player, pathOf(tournament, "leave"));
      const move = random(2) ? RESIGN : game?.legalMoves[0];
      if (game) await persist(() => player.tryMove(game, move));
    }
  }
  await Promise.all(club.map(play));
  return tournament;
}
