import type { JSX } from "preact";
import type { Game, GameEvent } from "shed-sdk";
import { DeadEnd } from "../app/controls.tsx";
import { gameLink } from "../app/route.ts";
import { explainCancellation } from "../play/ending.ts";
import { BackToTournament } from "../tournaments/back-link.tsx";

export const Cancelled = ({ game, log }: { game: Game; log: readonly GameEvent[] }): JSX.Element => (
  <DeadEnd title={game.rematchOf ? "Rematch cancelled" : "Game cancelled"} reason={explainCancellation(game, log)}>
    {game.rematchOf && (
      <a class="button primary" href={gameLink(game.rematchOf)}>
        Back to the last game
      </a>
    )}
    <BackToTournament game={game} />
  </DeadEnd>
);
