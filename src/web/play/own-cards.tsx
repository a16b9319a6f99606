import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

function stepFocus({ key, currentTarget }: JSX.TargetedKeyboardEvent<HTMLElement>): boolean {
  const cards = [...currentTarget.querySelectorAll<HTMLElement>(".held")];
  const at = cards.findIndex((card) => card.matches(":focus"));
  const steps: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 };
  const next = steps[key];
  if (next !== undefined) cards.at(next)?.focus();
  return next !== undefined;
}

const FOCUS_ORDER = ['.hand .held[tabindex="0"]', '.held[tabindex="0"]', ".primary:enabled"];

let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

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
    const [first] = FOCUS_ORDER.flatMap((selector) => side.current?.querySelector<HTMLElement>(selector) ?? []);
    first?.focus({ preventScroll: true });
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
