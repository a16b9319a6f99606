import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "shed-sdk";
import { useAction, useLoad } from "../app/hooks.ts";
import { openGame, replayLink } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { listed, ordinal, seatName } from "../app/words.ts";
import { Seal } from "../replay/seal.tsx";

function headline(game: Game): string {
  const winners = game.seats.filter(({ place }) => place === 1).map(({ seat }) => seatName(game, seat));
  const place = game.seats.find(({ seat }) => seat === game.you)?.place;
  if (winners.length > 1) return `${listed(winners)} share first place`;
  if (place === 1) return "You win!";
  return place && game.seats.length > 2 ? `You came ${ordinal(place)}` : `${winners[0]} wins`;
}

export function Result({ game }: { game: Game }): JSX.Element {
  const run = useAction();
  const replay = useLoad((signal) => shed.replay(game.id, { signal })).value;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="panel result">
      <h2 ref={heading} tabIndex={-1}>
        {headline(game)}
      </h2>
      {game.endReason === "maxMoves" && <p>The game reached its limit of moves, so the fewest cards decide.</p>}
      <ol class="rows" aria-label="Places">
        {game.seats
          .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0))
          .map(({ seat, place }) => (
            <li key={seat}>
              <bdi>{seatName(game, seat)}</bdi>
              {place && <span class={place === 1 ? "tag lit" : "tag"}>{ordinal(place)}</span>}
            </li>
          ))}
      </ol>
      {replay && <Seal id={game.id} replay={replay} />}
      <div class="actions">
        {game.you !== null && (
          <button type="button" class="button primary" onClick={() => run(() => shed.rematch(game.id).then(openGame))}>
            {game.rematchId ? "Join the rematch" : "Rematch"}
          </button>
        )}
        <a class="button" href={replayLink(game.id)}>
          Replay
        </a>
      </div>
    </section>
  );
}
