import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

function stepFocus({ key, currentTarget }: JSX.TargetedKeyboardEvent<HTMLElement>): boolean {
  const cards = [...currentTarget.querySelectorAll<HTMLElement>(".held")];
  const at = cards.findIndex((card) => card.matches(":focus"));
  const steps: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 };
  const next = steps[key];
  if (next !== undefined) cards.at(next)?.focus();
  return next !== undefined;
}

interface OwnCardsProps {
  seat: number;
  active: boolean;
  stacks: ComponentChildren;
  hand: JSX.Element[];
  prompt: ComponentChildren;
  actions: ComponentChildren;
}

/** The player's side of the table. */
export function OwnCards({ seat, active, stacks, hand, prompt, actions }: OwnCardsProps): JSX.Element {
  const side = useRef<HTMLElement>(null);
  // A played card takes the keyboard's focus with it, so hand that on when the next turn comes.
  useLayoutEffect(() => {
    if (!active || !usesKeyboard || document.activeElement !== document.body) return;
    side.current?.querySelector<HTMLElement>('.held[tabindex="0"], .primary:enabled')?.focus({ preventScroll: true });
  });
  return (
    <section
      ref={side}
      class="own-side"
      aria-label="Your cards"
      data-active={active}
      onKeyDown={(event) => stepFocus(event) && event.preventDefault()}
    >
      <div class="prompt" role="status">
        {prompt}
      </div>
      <fieldset class="stacks" aria-label="On the table">
        {stacks}
      </fieldset>
      <fieldset class="hand" aria-label="In hand" data-drop="hand" data-spot={seat} style={{ "--count": hand.length }}>
        {hand}
      </fieldset>
      <div class="actions">{actions}</div>
    </section>
  );
}

let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
