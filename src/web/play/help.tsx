import type { JSX } from "preact";

export const Help = (): JSX.Element => (
  <details class="help">
    <summary>How to move</summary>
    <p>Drag a card to the pile. To play several, first drag cards of one rank on to each other.</p>
    <p>Or tap the cards, then the pile. Any card that you tap says what it does.</p>
    <p>
      <kbd>←</kbd> and <kbd>→</kbd> move along your cards, <kbd>Space</kbd> selects and <kbd>Enter</kbd> plays what the
      Play button says.
    </p>
  </details>
);
