import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Power, Rules } from "shed-sdk";
import { Choice, type Options, Toggle } from "../app/controls.tsx";
import { RANKS, type Rank, rankName } from "../cards/cards.ts";
import { POWER_LABELS, ruleBook } from "../cards/powers.ts";

interface Props {
  rules: Rules;
  onChange(rules: Rules): void;
}

const numbers = (...values: number[]): Options<number> => values.map((value) => [value, String(value)]);

const SETUPS: Options<Rules["setup"]> = [
  ["choose", "Chosen"],
  ["swap", "Swapped"],
];
const STARTERS: Options<Rules["starter"]> = [
  ["random", "At random"],
  ["lowestCard", "Lowest card"],
];
const ENDINGS: Options<Rules["ending"]> = [
  ["firstOut", "One is out"],
  ["lastLeft", "One is left"],
];

function PowerPicker({ rules, onChange }: Props): JSX.Element {
  const [rank, setRank] = useState<Rank>("2");
  const powers = rules.powers[rank] ?? [];
  function grant(power: Power, granted: boolean): void {
    const next = granted ? [...powers, power] : powers.filter((other) => other !== power);
    onChange({ ...rules, powers: { ...rules.powers, [rank]: next } });
  }
  return (
    <fieldset>
      <legend>Powers of the {rankName(rank)}</legend>
      <div class="ranks">
        {RANKS.map((other) => (
          <button
            key={other}
            type="button"
            class={rules.powers[other]?.length ? "special" : undefined}
            aria-pressed={other === rank}
            onClick={() => setRank(other)}
          >
            {other === "joker" ? "Joker" : other}
          </button>
        ))}
      </div>
      <div class="fields wide">
        {ruleBook.value?.powers.map(({ name, description }) => (
          <Toggle
            key={name}
            label={POWER_LABELS[name]}
            detail={description}
            value={powers.includes(name)}
            onChange={(granted) => grant(name, granted)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function HouseRules({ rules, onChange }: Props): JSX.Element {
  const bind = <Key extends keyof Rules>(key: Key): { value: Rules[Key]; onChange(value: Rules[Key]): void } => ({
    value: rules[key],
    onChange: (value) => onChange({ ...rules, [key]: value }),
  });
  return (
    <details class="house-rules">
      <summary>House rules</summary>
      <div class="fields">
        <Choice label="Decks" options={numbers(1, 2)} {...bind("decks")} />
        <Choice label="Jokers in each deck" options={numbers(0, 1, 2)} {...bind("jokers")} />
        <Choice label="Cards in hand" options={numbers(3, 4, 5, 6, 7)} {...bind("handSize")} />
        <Choice label="Run that burns" options={[[null, "None"], ...numbers(3, 4, 5, 6, 7, 8)]} {...bind("burnRun")} />
        <Choice label="Face-up cards are" options={SETUPS} {...bind("setup")} />
        <Choice label="First to play" options={STARTERS} {...bind("starter")} />
        <Choice label="Game ends when" options={ENDINGS} {...bind("ending")} />
        <Choice label="Limit of moves" options={numbers(50, 100, 200, 500, 1000, 2000)} {...bind("maxMoves")} />
      </div>
      <Toggle label="You may pick up when you could play" {...bind("voluntaryPickup")} />
      <Toggle label="Picking up on face-up cards takes one of them too" {...bind("pickupTakesFaceUp")} />
      <Toggle label="Go again, skip and reverse act once for each card" {...bind("powersStack")} />
      <PowerPicker rules={rules} onChange={onChange} />
    </details>
  );
}
