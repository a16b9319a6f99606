import type { JSX } from "preact";
import { counted, ordinal } from "../app/words.ts";
import { PlayingCard } from "../cards/card.tsx";
import { type Face, keyAt } from "../cards/cards.ts";
import { type SeatCards, SLOTS } from "./scene.ts";

interface SeatProps {
  seat: number;
  name: string;
  cards: SeatCards;
  /** Whether the table waits on this seat. */
  active: boolean;
  skipped?: boolean;
  /** Shows the hand too. */
  open?: boolean;
}

export const CardRow = ({ cards }: { cards: readonly Face[] }): JSX.Element => (
  <div class="card-row">
    {cards.map((card, index) => (
      <PlayingCard key={keyAt(cards, index)} card={card} />
    ))}
  </div>
);

export function SeatPanel({ seat, name, cards, active, skipped, open }: SeatProps): JSX.Element {
  const { hand, stacks, place } = cards;
  const faceDown = stacks.filter(({ down }) => down !== undefined).length;
  return (
    <li class="seat" data-spot={seat} aria-current={active}>
      <div class="nameplate">
        <bdi title={name}>{name}</bdi>
        <span
          class="hand-count"
          role="img"
          aria-label={`${counted(hand.length, "card")} in hand, ${faceDown} face down`}
        >
          {hand.length}
        </span>
      </div>
      <div class="stacks">
        {SLOTS.map((slot) => {
          const { up, down } = stacks[slot] ?? {};
          return (
            <div key={slot} class="stack">
              {down !== undefined && (
                <span class="face-down">
                  <PlayingCard card={down} />
                </span>
              )}
              {up && <PlayingCard key={up} card={up} />}
            </div>
          );
        })}
      </div>
      {open && <CardRow cards={hand} />}
      {place !== null && <span class="stamp">{ordinal(place)}</span>}
      {skipped && place === null && <span class="stamp">Skipped</span>}
    </li>
  );
}
