import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game, Opponent, RuleBook, Rules, Schemas } from "shed-sdk";
import { asPlayer } from "../app/account.ts";
import { Choice, type Options, Pending, Sheet, Toggle } from "../app/controls.tsx";
import { useAction } from "../app/hooks.ts";
import { openGame } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { duration, PRESET_TITLES } from "../app/words.ts";
import { ruleBook } from "../cards/powers.ts";
import { HouseRules } from "./house-rules.tsx";
import { OpponentPicker } from "./opponents.tsx";

type Preset = Schemas["Preset"];

const CLOCKS: Options<number | null> = [null, 30, 60, 300, 3600, 86_400, 604_800].map((seconds) => [
  seconds,
  seconds ? duration(seconds) : "No clock",
]);
const TIMEOUTS: Options<Game["onTimeout"]> = [
  ["autoplay", "A bot moves"],
  ["forfeit", "You forfeit"],
];

function Form({ presets, first }: { presets: RuleBook["items"]; first: Preset }): JSX.Element {
  const [preset, setPreset] = useState(first);
  const [houseRules, setHouseRules] = useState<Rules>();
  const [opponents, setOpponents] = useState<Opponent[]>(["normal"]);
  const [turnSeconds, setTurnSeconds] = useState<number | null>(null);
  const [onTimeout, setOnTimeout] = useState<Game["onTimeout"]>("autoplay");
  const [isPublic, setPublic] = useState(false);
  const [rated, setRated] = useState(false);
  const run = useAction();

  function choosePreset(chosen: Preset): void {
    setPreset(chosen);
    setHouseRules(undefined);
  }

  function submit(event: Event): void {
    event.preventDefault();
    const rules = { preset: preset.name, ...houseRules };
    const visibility = isPublic ? "public" : "private";
    run(() =>
      asPlayer(() => shed.createGame({ rules, opponents, turnSeconds, onTimeout, visibility, rated })).then(openGame),
    );
  }

  return (
    <form class="new-game" onSubmit={submit}>
      <fieldset class="presets">
        <legend>Rules</legend>
        {presets.map((option) => (
          <label key={option.name} class="toggle">
            <input type="radio" name="preset" checked={option === preset} onChange={() => choosePreset(option)} />
            <span>
              {PRESET_TITLES[option.name]} <small>{option.description}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <HouseRules rules={houseRules ?? preset.rules} onChange={setHouseRules} />
      <OpponentPicker opponents={opponents} onChange={setOpponents} />
      <fieldset>
        <legend>The table</legend>
        <div class="fields">
          <Choice label="Time for each turn" value={turnSeconds} options={CLOCKS} onChange={setTurnSeconds} />
          {turnSeconds && (
            <Choice label="When time runs out" value={onTimeout} options={TIMEOUTS} onChange={setOnTimeout} />
          )}
        </div>
        <Toggle
          label="Public"
          detail="Free seats are listed in the lobby, and anyone may watch."
          value={isPublic}
          onChange={setPublic}
        />
        <Toggle
          label="Rated"
          detail="Counts for the leaderboard. No hints or house rules."
          value={rated}
          onChange={setRated}
        />
      </fieldset>
      <button type="submit" class="button primary">
        {opponents.includes("human") ? "Create and invite" : "Deal"}
      </button>
    </form>
  );
}

export function NewGameForm(): JSX.Element {
  const presets = ruleBook.value?.items;
  if (!presets?.[0]) return <Pending />;
  return (
    <Sheet title="Set up a game">
      <Form presets={presets} first={presets[0]} />
    </Sheet>
  );
}
