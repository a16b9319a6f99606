import { glide } from "../table/glide.ts";

/** A press that wanders less than this is a tap. */
const SLACK_PX = 8;

/** The `data-drop` elements under the pointer, uppermost first. */
const targetsAt = ({ clientX, clientY }: PointerEvent, carried: HTMLElement[]): HTMLElement[] =>
  document
    .elementsFromPoint(clientX, clientY)
    .filter((element) => element instanceof HTMLElement)
    .filter((element) => element.dataset.drop && !carried.includes(element));

/** A drag that ends where it began would otherwise count as a click too. */
function swallowClick(): void {
  const swallow = (event: Event): void => event.stopPropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, true));
}

/** Moves the elements with a mouse, finger or pen, and names the target that they are dropped on. */
export function drag(press: PointerEvent, carried: HTMLElement[], onDrop: (target: string) => void): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  let moved = false;
  let over: HTMLElement | undefined;

  function follow(event: PointerEvent): void {
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    moved ||= Math.hypot(x, y) > SLACK_PX;
    if (!moved) return;
    for (const element of carried) {
      element.toggleAttribute("data-carried", true);
      element.style.translate = `${x}px ${y}px`;
    }
    over?.removeAttribute("data-over");
    [over] = targetsAt(event, carried);
    over?.toggleAttribute("data-over", true);
  }

  function release(event: PointerEvent): void {
    listening.abort();
    if (!moved) return;
    swallowClick();
    glide();
    for (const element of carried) {
      element.removeAttribute("data-carried");
      element.style.translate = "";
    }
    over?.removeAttribute("data-over");
    if (event.type === "pointerup" && over?.dataset.drop) onDrop(over.dataset.drop);
  }

  const handlers = [
    ["pointermove", follow],
    ["pointerup", release],
    ["pointercancel", release],
  ] as const;
  for (const [type, handle] of handlers) {
    addEventListener(type, (event) => event.isPrimary && handle(event), { signal: listening.signal });
  }
}
