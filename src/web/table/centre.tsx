import type { JSX } from "preact";
import type { Card, GameEvent } from "shed-sdk";
import { PlayingCard } from "../cards/card.tsx";
import { exclaim } from "./narrate.ts";
import type { Scene } from "./scene.ts";

const FANNED = 4;

interface CentreProps {
  scene: Scene;
  /** The card to beat, when it is known. Null if there is none. */
  top?: Card | null;
  /** The event that has just taken effect. */
  flash?: GameEvent;
  onTap?(): void;
}

function Heap({ spot, label, count }: { spot: string; label: string; count: number }): JSX.Element {
  return (
    <div class={`heap ${spot}`}>
      <div class="stack" data-spot={spot}>
        {count > 0 && <PlayingCard card={null} />}
      </div>
      <p>
        {label} <b>{count}</b>
      </p>
    </div>
  );
}

/** The last few cards, and the card to beat however deep it lies. Those that cover it are drawn as glass. */
function Fan({ pile, top }: { pile: Card[]; top?: Card | null }): JSX.Element {
  const topDepth = top === undefined ? pile.length : top ? pile.lastIndexOf(top) : -1;
  const fanned = pile
    .map((card, depth) => ({ card, depth }))
    .filter(({ depth }) => depth >= pile.length - FANNED || depth === topDepth)
    .filter(({ depth }, index, all) => all.length <= FANNED || index !== 1 || depth === topDepth);
  return (
    <>
      {fanned.map(({ card, depth }) => (
        <span key={`${depth}${card}`} class={depth === topDepth ? "to-beat" : depth > topDepth ? "glass" : undefined}>
          <PlayingCard card={card} />
        </span>
      ))}
    </>
  );
}

export function Centre({ scene, top, flash, onTap }: CentreProps): JSX.Element {
  const { pile, stock, burned, direction } = scene;
  const cry = flash && exclaim(flash);
  return (
    <section class="centre" aria-label="Stock and pile" data-drop="pile">
      <Heap spot="stock" label="Stock" count={stock.length} />
      <div class="heap">
        <div class="pile" data-spot="pile">
          <Fan pile={pile} top={top} />
          {onTap && <button type="button" tabIndex={-1} aria-label="The pile" onClick={onTap} />}
        </div>
        <p>
          Pile <b>{pile.length}</b>
          <svg class={direction > 0 ? "direction" : "direction reversed"} viewBox="0 0 20 20" role="img">
            <title>{direction > 0 ? "Play goes clockwise" : "Play goes anticlockwise"}</title>
            <path d="M16.5 12A6.8 6.8 0 1 1 15.5 6M16.5 1.5V6.5H11.5" />
          </svg>
        </p>
      </div>
      <Heap spot="burned" label="Burned" count={burned} />
      {cry && (
        <p key={flash.version} class="cry" aria-hidden="true">
          {cry}
        </p>
      )}
    </section>
  );
}
