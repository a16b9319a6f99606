import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { guestName, me, takeName } from "../app/account.ts";
import { useAction } from "../app/hooks.ts";

export function NameForm({ action, onNamed }: { action: string; onNamed(): void }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const name = typed ?? me.value?.name ?? guestName;
  const run = useAction();
  function submit(event: Event): void {
    event.preventDefault();
    run(() => takeName(name).then(onNamed));
  }
  return (
    <form class="field-row" onSubmit={submit}>
      <label class="field">
        Your name
        <input
          required
          dir="auto"
          autocomplete="nickname"
          value={name}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}
