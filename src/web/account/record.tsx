import type { JSX } from "preact";
import type { Profile } from "shed-sdk";
import { PRESET_TITLES } from "../../engine/index.ts";
import { counted } from "../app/words.ts";

export const Rating = ({ rating, provisional }: { rating: number; provisional: boolean }): JSX.Element => (
  <span class="rating">
    <span class="tag">{rating.toFixed(1)}</span>
    {provisional && <small>provisional</small>}
  </span>
);

export function PlayerRecord({ profile: { record, ratings } }: { profile: Profile }): JSX.Element {
  return (
    <ul class="rows">
      <li>
        Record
        <span class="tag">
          {counted(record.wins, "win")}
          {record.draws > 0 && ` and ${counted(record.draws, "draw")}`} in {counted(record.games, "game")}
        </span>
      </li>
      {ratings.map((rating) => (
        <li key={rating.rules}>
          {PRESET_TITLES[rating.rules]} rating <Rating {...rating} />
        </li>
      ))}
    </ul>
  );
}
