import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game } from "shed-sdk";
import { asPlayer } from "../app/account.ts";
import { Sheet } from "../app/controls.tsx";
import { useAction } from "../app/hooks.ts";
import { inviteLink } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { gameSummary, seatName } from "../app/words.ts";
import type { LiveGame } from "./live-game.ts";

function Invite({ link }: { link: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [label, setLabel] = useState("Copy");
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setLabel("Copied");
    } catch {
      // Pages served over plain HTTP have no clipboard.
      setLabel("Selected: copy it");
    }
  }
  return (
    <div class="field-row">
      <label class="field">
        Invite link
        <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="button primary" aria-live="polite" onClick={copy}>
        {label}
      </button>
    </div>
  );
}

export function WaitingRoom({ live, game }: { live: LiveGame; game: Game }): JSX.Element {
  const run = useAction();
  const sit = async (): Promise<void> => live.receive(await asPlayer(() => shed.join(game.id)));
  async function leave(): Promise<void> {
    await shed.leave(game.id);
    location.replace("#/");
  }
  return (
    <Sheet title={game.rematchOf ? "Waiting for the rematch" : "Waiting for players"}>
      <p class="muted">{gameSummary(game)}. The cards are dealt when every seat is taken.</p>
      <ol class="rows" aria-label="Seats" aria-live="polite">
        {game.seats.map(({ seat, name }) => (
          <li key={seat}>
            <bdi>{seatName(game, seat)}</bdi>
            <span class={name ? "tag lit" : "tag"}>{name ? "Ready" : "Waiting"}</span>
          </li>
        ))}
      </ol>
      {game.inviteCode && <Invite link={inviteLink(game)} />}
      <button type="button" class="button" onClick={() => run(game.you === null ? sit : leave)}>
        {game.you === null ? "Take a seat" : "Leave the game"}
      </button>
    </Sheet>
  );
}
