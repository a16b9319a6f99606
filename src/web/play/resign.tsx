import type { JSX } from "preact";
import { useRef } from "preact/hooks";

export function ResignButton({ onResign }: { onResign(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  function answer(resigns: boolean): void {
    dialog.current?.close();
    if (resigns) onResign();
  }
  return (
    <>
      <button type="button" class="button" onClick={() => dialog.current?.showModal()}>
        Resign
      </button>
      <dialog ref={dialog} class="panel" aria-label="Resign this game?">
        <h2>Resign this game?</h2>
        <p>You take the worst place that is left.</p>
        <div class="actions">
          <button type="button" class="button" onClick={() => answer(false)}>
            Keep playing
          </button>
          <button type="button" class="button primary" onClick={() => answer(true)}>
            Yes, resign
          </button>
        </div>
      </dialog>
    </>
  );
}
