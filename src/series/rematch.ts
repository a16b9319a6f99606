import { requirePlayer, requireRoom, requireSeat } from "../games/access.ts";
import { changeGame, readGame } from "../games/change.ts";
import type { Opened } from "../games/load.ts";
import { loadGame } from "../games/load.ts";
import { type Game, type LoadedGame, type Player, statusOf } from "../model/game.ts";
import { Problem } from "../model/problem.ts";
import { emptySeat } from "../model/seating.ts";
import { randomWord, unbiased } from "../model/secrets.ts";
import type { GameView } from "../model/view.ts";
import { gameView } from "../model/view.ts";
import type { Caller } from "../platform/caller.ts";
import { LostRace } from "../platform/races.ts";
import type { Services } from "../platform/services.ts";
import { draftGame, type Plan } from "../seating/create.ts";
import { guestListOf, refusedBy } from "../seating/invitations.ts";
import { takeSeat } from "../seating/seats.ts";
import { shedsOf } from "./scores.ts";

/** Under `shedStarts`, the seat that came last. Of several, any is as likely. */
function starterAfter(game: Game): number | undefined {
  const sheds = game.shedStarts && game.rules.starter === "random" ? shedsOf(game) : [];
  return sheds.length > 0 ? sheds[unbiased(randomWord)(sheds.length)] : undefined;
}

/** Each seat is kept for its player. If they have gone, or take no invitations, it is free for a substitute. */
async function planRematch(services: Services, { game, players }: LoadedGame, creator: Player): Promise<Plan> {
  const others = players.flatMap(({ id }) => (id === creator.id ? [] : id));
  const found = (await guestListOf(services, creator, others)).guests;
  const guests = found.filter(({ willing }) => willing);
  if (others.length > 0 && guests.length === 0) {
    if (found[0]) throw refusedBy(found[0]);
    throw new Problem("game_over", "Everyone else in this game has deleted their account: create a new game instead");
  }
  const { rules, preset, visibility, rated, turnSeconds, onTimeout, hints, shedStarts, allowAway } = game;
  return {
    settings: { rules, preset, visibility, rated, turnSeconds, onTimeout, hints, shedStarts, allowAway },
    seats: game.seats.map((occupant) =>
      occupant.kind === "bot" ? occupant : emptySeat(guests.find(({ id }) => id === occupant.playerId)?.id),
    ),
    creatorSeat: requireSeat(game, creator),
    guests,
    firstSeat: starterAfter(game),
    rematchOf: game.id,
  };
}

/** The first to ask creates the new game, and so invites the others. Their asking accepts. */
export async function askForRematch(services: Services, caller: Caller, gameId: string): Promise<GameView> {
  async function loadOrCreate(): Promise<Opened> {
    const played = await readGame(services, caller, gameId, { countOpenGames: true });
    const { game, rematchId } = played.draft;
    const player = requirePlayer(played.player);
    requireSeat(game, player);
    if (statusOf(game) !== "finished") throw new Problem("wrong_phase", "Only a finished game has a rematch");
    // A seat in the game before is as good as an invite code.
    if (rematchId) return loadGame(services, caller, rematchId, { countOpenGames: true, isAdmitted: true });
    const plan = await planRematch(services, played.draft, player);
    requireRoom(played.openGames);
    return { ...played, draft: await draftGame(services, caller, player, plan) };
  }

  const { draft, player } = await changeGame(services, loadOrCreate, (rematch, opened) => {
    // It has just fallen through, so the next try can make another.
    if (statusOf(rematch.game) === "cancelled") throw new LostRace();
    takeSeat(rematch, opened);
  });
  return gameView(draft, player?.id);
}
