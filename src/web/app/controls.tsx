import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { useTitle } from "./hooks.ts";

export type Options<T> = readonly (readonly [value: T, label: string])[];

interface Field<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function Choice<T>({ label, value, options, onChange }: Field<T> & { options: Options<T> }): JSX.Element {
  const id = useId();
  const choose = (index: number): void => {
    const option = options[index];
    if (option) onChange(option[0]);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={String(value)} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([option, text]) => (
          <option key={text} value={String(option)}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Toggle({ label, detail, value, onChange }: Field<boolean> & { detail?: string }): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {label} {detail && <small>{detail}</small>}
      </span>
    </label>
  );
}

/** A page that is one narrow panel. */
export function Sheet({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  useTitle(title);
  return (
    <section class="panel sheet">
      <h1>{title}</h1>
      {children}
    </section>
  );
}

export function DeadEnd({ title, reason }: { title: string; reason: string }): JSX.Element {
  return (
    <Sheet title={title}>
      <p>{reason}</p>
      <a class="button" href="#/">
        Back to the start
      </a>
    </Sheet>
  );
}

/** Stands in for a page until it has loaded. */
export const Pending = ({ failure }: { failure?: string }): JSX.Element =>
  failure ? <DeadEnd title="That did not work" reason={failure} /> : <p class="loading">Loading…</p>;
