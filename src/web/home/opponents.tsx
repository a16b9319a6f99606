import type { JSX } from "preact";
import type { Opponent } from "shed-sdk";
import { Choice, type Options } from "../app/controls.tsx";
import { useLoad } from "../app/hooks.ts";
import { shed } from "../app/server.ts";

const OPPONENTS: Options<Opponent> = [
  ["human", "A person"],
  ["easy", "Easy bot"],
  ["normal", "Normal bot"],
  ["hard", "Hard bot"],
  ["expert", "Expert bot"],
];
const TABLE_SIZES: Options<number> = [2, 3, 4, 5, 6, 7, 8].map((size) => [size, String(size)]);

interface Props {
  opponents: Opponent[];
  onChange(opponents: Opponent[]): void;
}

export function OpponentPicker({ opponents, onChange }: Props): JSX.Element {
  const health = useLoad((signal) => shed.health({ signal })).value;
  const options = OPPONENTS.filter(([opponent]) => opponent !== "expert" || health?.expert);
  const resize = (size: number): void =>
    onChange(Array.from({ length: size - 1 }, (_, index) => opponents[index] ?? opponents.at(-1) ?? "normal"));
  return (
    <fieldset>
      <legend>Who plays</legend>
      <div class="fields">
        <Choice label="Players" value={opponents.length + 1} options={TABLE_SIZES} onChange={resize} />
        {opponents.map((opponent, index) => (
          <Choice
            key={index}
            label={`Opponent ${index + 1}`}
            value={opponent}
            options={options}
            onChange={(other) => onChange(opponents.with(index, other))}
          />
        ))}
      </div>
    </fieldset>
  );
}
