import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "shed-sdk";
import { Action } from "../app/controls.tsx";
import { useLoad } from "../app/hooks.ts";
import { SeatName } from "../app/player-name.tsx";
import { gameLink, openGame, replayLink, reviewLink } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { ordinal } from "../app/words.ts";
import { Seal } from "../replay/seal.tsx";
import { SeriesScore } from "../seating/series.tsx";
import { explainResult, headline } from "./ending.ts";
import type { LiveGame } from "./live-game.ts";

/** Once someone has asked, the rematch is an invitation like any other, to be read before it is accepted. */
function Rematch({ game: { id, rematchId } }: { game: Game }): JSX.Element {
  // One who takes no invitations, or who has left the rematch, cannot see it, but may still ask for a seat.
  const hidden = useLoad(async (signal) => rematchId && shed.game(rematchId, { signal }), rematchId).failure;
  if (rematchId && !hidden) {
    return (
      <a class="button primary" href={gameLink(rematchId)}>
        Go to the rematch
      </a>
    );
  }
  const meanings = {
    game_over: "The other players have deleted their accounts. Set up a new game instead.",
    invitation_refused: "The other players do not take invitations from you. They can ask you for the rematch.",
  };
  return (
    <Action primary request={() => shed.rematch(id)} onDone={openGame} meanings={meanings}>
      {rematchId ? "Join the rematch" : "Rematch"}
    </Action>
  );
}

export function Result({ live }: { live: LiveGame }): JSX.Element {
  const game = live.latest.value;
  const replay = useLoad((signal) => shed.replay(game.id, { signal })).value;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="panel result">
      <h2 ref={heading} tabIndex={-1}>
        {headline(game)}
      </h2>
      <p class="why">{explainResult(game, live.playback.log.value)}</p>
      <ol class="rows" aria-label="Places">
        {game.seats
          .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0))
          .map(({ seat, place }) => (
            <li key={seat}>
              <SeatName game={game} seat={seat} />
              {place && <span class={place === 1 ? "tag lit" : "tag"}>{ordinal(place)}</span>}
            </li>
          ))}
      </ol>
      <div class="actions">
        {game.you !== null && (
          <>
            <Rematch game={game} />
            <a class="button" href={reviewLink(game.id)}>
              Review
            </a>
          </>
        )}
        {replay && (
          <a class="button" href={replayLink(game.id)}>
            Replay
          </a>
        )}
      </div>
      <SeriesScore game={game} />
      {replay && <Seal id={game.id} replay={replay} />}
    </section>
  );
}
