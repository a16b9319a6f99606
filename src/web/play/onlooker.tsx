import type { JSX } from "preact";
import { Centre } from "../table/centre.tsx";
import type { LiveGame } from "./live-game.ts";
import { Prompt } from "./prompt.tsx";

export function LiveCentre({ live, onTap }: { live: LiveGame; onTap?(): void }): JSX.Element {
  const { scene, game, flash } = live.playback;
  const top = live.busy.value ? undefined : game.value.effectiveTop;
  return <Centre scene={scene.value} top={top} flash={flash.value} onTap={onTap} />;
}

export const SkipButton = ({ live }: { live: LiveGame }): JSX.Element => (
  <button type="button" class="button" aria-label="Skip ahead" onClick={() => live.playback.skip()}>
    Skip
  </button>
);

/** The table for someone with no cards: a spectator, or a player who is out. */
export function Onlooker({ live }: { live: LiveGame }): JSX.Element {
  return (
    <>
      <LiveCentre live={live} />
      <div class="own-side">
        <div class="prompt" role="status">
          <Prompt live={live} />
        </div>
        <div class="actions">{live.behind.value && <SkipButton live={live} />}</div>
      </div>
    </>
  );
}
