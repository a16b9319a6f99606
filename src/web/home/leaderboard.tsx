import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { collect, type PresetName } from "shed-sdk";
import { Choice } from "../app/controls.tsx";
import { shed } from "../app/server.ts";
import { counted, PRESET_TITLES } from "../app/words.ts";
import { ruleBook } from "../cards/powers.ts";
import { Listing } from "./listing.tsx";

export function Leaderboard(): JSX.Element {
  const [preset, setPreset] = useState<PresetName>("classic");
  const presets = ruleBook.value?.items.map(({ name }) => name) ?? [preset];
  return (
    <Listing
      title="Leaderboard"
      empty="Nobody has finished a rated game under these rules."
      edition={preset}
      load={(most, signal) => collect(shed.leaderboard(preset, { signal }), most)}
      row={({ rank, player, rating, games, wins }) => (
        <li key={player.id}>
          <b class="rank">{rank}</b>
          <span class="company">
            <bdi>{player.name}</bdi>
            <small>
              {counted(wins, "win")} in {counted(games, "game")}
            </small>
          </span>
          <span class="tag">{rating.toFixed(1)}</span>
        </li>
      )}
    >
      <Choice
        label="Rules"
        value={preset}
        options={presets.map((name) => [name, PRESET_TITLES[name]])}
        onChange={setPreset}
      />
    </Listing>
  );
}
