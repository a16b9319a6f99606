import type { JSX } from "preact";
import { Centre, type CentreControls } from "../table/centre.tsx";
import { Waiting } from "./prompt.tsx";
import type { Sitting } from "./sitting.ts";

export function LiveCentre({ live, ...controls }: { live: Sitting } & CentreControls): JSX.Element {
  const { scene, game, flash, log } = live.playback;
  return <Centre game={game.value} scene={scene.value} last={log.value.at(-1)} flash={flash.value} {...controls} />;
}

export const SkipButton = ({ live }: { live: Sitting }): JSX.Element => (
  <button type="button" class="button aid" aria-label="Skip ahead" onClick={() => live.playback.skip()}>
    Skip
  </button>
);

/** The table for someone with no cards: a spectator, or a player who is out. */
export function Onlooker({ live }: { live: Sitting }): JSX.Element {
  return (
    <>
      <LiveCentre live={live} />
      <div class="own-side">
        <Waiting live={live} />
        <div class="actions">{live.behind.value && <SkipButton live={live} />}</div>
      </div>
    </>
  );
}
