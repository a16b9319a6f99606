import type { ComponentChildren, JSX } from "preact";
import { listed, ordinal, seatName } from "../app/words.ts";
import { awayLabel } from "../away/words.ts";
import { rankName } from "../cards/cards.ts";
import { demand } from "../cards/powers.ts";
import type { TableGame } from "../table/scene.ts";
import { Clock } from "./clock.tsx";
import { goesOwed, missWarning } from "./instructions.ts";
import type { Sitting } from "./sitting.ts";

interface PromptProps {
  live: Sitting;
  heading: string;
  children?: ComponentChildren;
}

/** What is happening, and what the player can do about it. */
export function Prompt({ live, heading, children }: PromptProps): JSX.Element {
  const game = live.playback.game.value;
  const warning = live.refusal.value || missWarning(game, live.playback.log.value);
  const away = awayLabel(game);
  const clock = away ? <span class="clock">{away}</span> : game.deadline && <Clock deadline={game.deadline} />;
  return (
    <div class="prompt" role="status">
      <strong>
        {heading} {!live.busy.value && clock}
      </strong>
      <span>
        {children} {!live.busy.value && goesOwed(game)}
      </span>
      {warning && <span class="caution">{warning}</span>}
    </div>
  );
}

function situation(game: TableGame): string {
  if (game.status !== "playing") return "";
  if (!game.offer) return `The pile takes ${demand(game)}.`;
  const ranks = `${rankName(game.offer.rank)}s`;
  return game.offer.kind === "drawn" ? `They may add the ${ranks} that they drew.` : `They may cut in with ${ranks}.`;
}

/** The prompt while the player has no move to make. */
export function Waiting({ live }: { live: Sitting }): JSX.Element {
  const game = live.playback.game.value;
  const place = game.you === null ? null : live.playback.scene.value.seats[game.you]?.place;
  const placed = place ? `You came ${ordinal(place)}. ` : "";
  // The log announces each move to screen readers already.
  if (live.busy.value) return <Prompt live={live} heading={placed} />;
  const names = listed(game.waitingOn.map((seat) => seatName(game, seat)));
  return (
    <Prompt live={live} heading={`${placed}Waiting for ${names}`}>
      {situation(game)}
    </Prompt>
  );
}
