import type { JSX } from "preact";
import { collect, type Game } from "shed-sdk";
import { asPlayer, me } from "../app/account.ts";
import { useAction } from "../app/hooks.ts";
import { gameLink, openGame } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { counted, gameSummary, listed, ordinal, seatName } from "../app/words.ts";
import { Listing } from "./listing.tsx";

function standing({ status, legalMoves, seats, you }: Game): string {
  if (legalMoves.length > 0) return "Your turn";
  if (status === "waiting") return "Not dealt";
  if (status === "cancelled") return "Cancelled";
  const place = seats.find(({ seat }) => seat === you)?.place;
  if (!place) return "Their turn";
  return place === 1 ? "Won" : ordinal(place);
}

function Company({ game }: { game: Game }): JSX.Element {
  const others = game.seats.filter(({ seat, name }) => seat !== game.you && name !== null);
  const free = game.seats.filter(({ name }) => name === null).length;
  const names = others.map(({ seat }) => seatName(game, seat));
  return (
    <span class="company">
      <span>{listed(free > 0 ? [...names, counted(free, "free seat")] : names)}</span>
      <small>{gameSummary(game)}</small>
    </span>
  );
}

/** The games that wait on the player, then the rest, newest first. */
async function ownGames(most: number, signal: AbortSignal): Promise<Game[]> {
  if (!shed.token) return [];
  const lists = [shed.inbox({ signal }), shed.games({}, { signal })];
  const games = (await Promise.all(lists.map((list) => collect(list, most)))).flat();
  return games.filter((game, index) => games.findIndex(({ id }) => id === game.id) === index);
}

export function OwnGames({ tick }: { tick: number }): JSX.Element {
  return (
    <Listing
      title="Your games"
      empty="Games that you start or join are kept here."
      edition={`${tick} ${shed.token}`}
      load={ownGames}
      row={(game) => (
        <li key={game.id}>
          <a href={gameLink(game.id)}>
            <Company game={game} />
            <span class={game.legalMoves.length > 0 ? "tag lit" : "tag"}>{standing(game)}</span>
          </a>
        </li>
      )}
    />
  );
}

export function Lobby({ tick }: { tick: number }): JSX.Element {
  const run = useAction();
  const seated = ({ seats }: Game): boolean => seats.some(({ playerId }) => playerId === me.value?.id);
  return (
    <Listing
      title="Lobby"
      empty="No public game has a free seat. Set one up, and it is listed here."
      edition={tick}
      load={(most, signal) => collect(shed.lobby({ signal }), most)}
      row={(game) => (
        <li key={game.id}>
          <Company game={game} />
          <button
            type="button"
            class="button"
            onClick={() => run(() => asPlayer(() => shed.join(game.id)).then(openGame))}
          >
            {seated(game) ? "Open" : "Join"}
          </button>
        </li>
      )}
    />
  );
}
