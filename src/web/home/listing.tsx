import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useLoad } from "../app/hooks.ts";

const FIRST_ROWS = 6;
const MORE_ROWS = 20;

interface ListingProps<T> {
  title: string;
  empty: string;
  /** The list loads again when this changes. */
  edition: unknown;
  load(most: number, signal: AbortSignal): Promise<T[]>;
  row(item: T): JSX.Element;
  children?: ComponentChildren;
}

export function Listing<T>({ title, empty, edition, load, row, children }: ListingProps<T>): JSX.Element {
  const [shown, setShown] = useState(FIRST_ROWS);
  const { value: items, failure } = useLoad((signal) => load(shown + 1, signal), `${shown} ${edition}`);
  return (
    <section class="panel listing" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {children}
      </header>
      {items?.length ? (
        <ol class="rows">{items.slice(0, shown).map(row)}</ol>
      ) : (
        <p class="muted">{failure ?? (items ? empty : "Loading…")}</p>
      )}
      {items && items.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + MORE_ROWS)}>
          Show more
        </button>
      )}
    </section>
  );
}
