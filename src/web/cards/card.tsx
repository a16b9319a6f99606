import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Card } from "shed-sdk";
import { CardArt, SuitSign } from "./art.tsx";
import { cardName, type Face, rankOf, suitOf } from "./cards.ts";
import { describePowers, POWER_LABELS, PowersInPlay } from "./powers.ts";

const Corner = ({ card }: { card: Card }): JSX.Element => (
  <span class="corner">
    <b>{card === "JK" ? "JK" : rankOf(card)}</b>
    <SuitSign card={card} />
  </span>
);

export function PlayingCard({ card }: { card: Face }): JSX.Element {
  const powersInPlay = useContext(PowersInPlay);
  if (!card) return <span class="card back" aria-hidden="true" />;
  const powers = powersInPlay[rankOf(card)] ?? [];
  const labels = powers.map((power) => POWER_LABELS[power]);
  const special = powers.length > 0;
  return (
    <span
      class={`card ${suitOf(card)?.name ?? "joker"}`}
      data-card={card}
      role="img"
      aria-label={[cardName(card), ...labels].join(", ")}
      title={special ? describePowers(powers) : undefined}
    >
      <CardArt card={card} special={special} />
      <Corner card={card} />
      {special ? (
        <span class="powers">
          {labels.map((label) => (
            <span key={label}>{label}</span>
          ))}
        </span>
      ) : (
        <Corner card={card} />
      )}
    </span>
  );
}
