import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { PlayingCard } from "../cards/card.tsx";
import type { Face } from "../cards/cards.ts";
import { drag } from "./drag.ts";

interface CardButtonProps {
  card: Face;
  /** For a card that cannot name itself. */
  label?: string;
  chosen?: boolean;
  playable?: boolean;
  /** Its name as a drop target. */
  drop?: string;
  onTap(): void;
  /** By default, Enter is a tap. */
  onEnter?(): void;
  onDrop(target: string): void;
}

export function CardButton(props: CardButtonProps): JSX.Element {
  const { card, label, chosen, playable, drop, onTap, onEnter = onTap } = props;
  // The table may change in mid-drag, and the drop must act on it as it then is.
  const current = useRef(props);
  current.current = props;
  return (
    <button
      type="button"
      class="held"
      aria-label={label}
      aria-pressed={chosen}
      aria-description={playable === undefined ? undefined : playable ? "playable" : "not playable"}
      tabIndex={playable === false ? -1 : 0}
      data-playable={playable}
      data-drop={drop}
      onClick={onTap}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (!event.repeat) onEnter();
      }}
      onPointerDown={(event) => {
        const group = [...document.querySelectorAll<HTMLElement>('.held[aria-pressed="true"]')];
        drag(event, chosen ? group : [event.currentTarget], (target) => current.current.onDrop(target));
      }}
    >
      <PlayingCard card={card} />
    </button>
  );
}
