import type { JSX } from "preact";
import { Sheet } from "../app/controls.tsx";
import { useLoad } from "../app/hooks.ts";
import { shed } from "../app/server.ts";
import { counted, PRESET_TITLES } from "../app/words.ts";
import { NameForm } from "./name-form.tsx";

export function ProfilePage(): JSX.Element {
  const profile = useLoad(async (signal) => (shed.token ? shed.me({ signal }) : undefined)).value;
  return (
    <Sheet title="You">
      <NameForm action="Save" onNamed={() => location.assign("#/")} />
      {profile && (
        <ul class="rows">
          <li>
            Record
            <span class="tag">
              {counted(profile.record.wins, "win")} in {counted(profile.record.games, "game")}
            </span>
          </li>
          {profile.ratings.map(({ rules, rating }) => (
            <li key={rules}>
              {PRESET_TITLES[rules]} rating <span class="tag">{rating.toFixed(1)}</span>
            </li>
          ))}
        </ul>
      )}
      <p class="muted">
        There is no password. This browser holds the key to your games, and clearing its data loses it.
      </p>
    </Sheet>
  );
}
