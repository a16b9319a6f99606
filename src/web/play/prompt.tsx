import type { JSX } from "preact";
import type { Card, Game, Move } from "shed-sdk";
import { listed, ordinal, seatName } from "../app/words.ts";
import { rankOf } from "../cards/cards.ts";
import { describePowers } from "../cards/powers.ts";
import { narrate } from "../table/narrate.ts";
import { Clock } from "./clock.tsx";
import type { LiveGame } from "./live-game.ts";

function instruction(game: Game, moves: Move[]): string {
  if (moves.some(({ type }) => type === "flip")) return `Turn over a face-down card. It needs ${game.mustPlay}.`;
  if (moves.some(({ type }) => type === "play")) return `Play ${game.mustPlay}.`;
  const naming = moves.length > 1 ? "choose a face-up card and pick up" : "pick up";
  return `You need ${game.mustPlay}, so ${naming}.`;
}

function waiting(game: Game): string {
  const place = game.seats.find(({ seat }) => seat === game.you)?.place;
  const names = listed(game.waitingOn.map((seat) => seatName(game, seat)));
  return `${place ? `You finished ${ordinal(place)}. ` : ""}Waiting for ${names}`;
}

/** What is happening, and what the player can do about it. */
export function Prompt({ live, advice, chosen }: { live: LiveGame; advice?: string; chosen?: Card }): JSX.Element {
  const game = live.playback.game.value;
  const last = live.playback.log.value.at(-1);
  if (live.busy.value) {
    // The log announces each move to screen readers already.
    return <span aria-hidden="true">{live.behind.value && last ? narrate(game, last) : "…"}</span>;
  }
  const moves = live.legalMoves.value;
  const powers = chosen && game.rules.powers[rankOf(chosen)];
  const demand = game.status === "playing" && `The pile takes ${game.mustPlay}.`;
  const again = last?.seat === game.you && (last.type === "play" || last.type === "flip");
  return (
    <>
      <strong>
        {moves.length > 0 ? `Your turn${again ? " again" : ""}` : waiting(game)} <Clock game={game} />
      </strong>
      <span>
        {advice || (powers && describePowers(powers)) || (moves.length > 0 ? instruction(game, moves) : demand)}
      </span>
    </>
  );
}
