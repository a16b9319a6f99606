import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card, Game } from "shed-sdk";
import { PlayingCard } from "../cards/card.tsx";
import { keyAt, sorted, without } from "../cards/cards.ts";
import { glide } from "../table/glide.ts";
import { SLOTS } from "../table/scene.ts";
import { CardButton } from "./card-button.tsx";
import { Clock } from "./clock.tsx";
import { useHint } from "./hint.tsx";
import type { LiveGame } from "./live-game.ts";
import { OwnCards } from "./own-cards.tsx";

type Places = (Card | undefined)[];

/** The player's side while they choose their face-up cards. Nothing is sent until they press Start. */
export function Setup({ live, game, you }: { live: LiveGame; game: Game; you: number }): JSX.Element {
  const dealtUp = game.seats[you]?.faceUp ?? [];
  const [places, setPlaces] = useState<Places>(SLOTS.map((slot) => dealtUp[slot]));
  /** The index of a hand card that waits to be swapped. */
  const [raised, setRaised] = useState<number>();
  const faceUp = places.filter((card) => card !== undefined);
  const hand = sorted(without([...(game.hand ?? []), ...dealtUp], faceUp));
  const hint = useHint(game, true, (move) => move.type === "arrange" && arrange(move.faceUp));

  function arrange(next: Places): void {
    glide();
    setPlaces(next);
    setRaised(undefined);
  }

  function tapInHand(card: Card, index: number): void {
    const free = places.indexOf(undefined);
    if (free >= 0) arrange(places.with(free, card));
    else setRaised(index === raised ? undefined : index);
  }

  function dropFromHand(card: Card, target: string): void {
    const slot = SLOTS.find((other) => target === `place-${other}`);
    if (slot !== undefined) arrange(places.with(slot, card));
  }

  function dropFromPlace(from: number, target: string): void {
    const slot = SLOTS.find((other) => target === `place-${other}`);
    const swapped = hand.find((_, index) => target === keyAt(hand, index));
    if (slot !== undefined) arrange(places.with(from, places[slot]).with(slot, places[from]));
    else if (target !== "pile") arrange(places.with(from, swapped));
  }

  const missing = SLOTS.length - faceUp.length;
  const swapping =
    raised === undefined
      ? "Swap any of them with your hand, then press Start."
      : "Now pick the face-up card to swap it with.";
  return (
    <OwnCards
      seat={you}
      active={!live.busy.value}
      prompt={
        <>
          <strong>
            Choose your face-up cards <Clock game={game} />
          </strong>
          <span>{hint.advice || (missing > 0 ? `Drag or tap ${missing} more. Strong ones are best.` : swapping)}</span>
        </>
      }
      stacks={SLOTS.map((slot) => {
        const card = places[slot];
        return (
          <div key={slot} class={card ? "stack" : "stack vacant"} data-drop={`place-${slot}`}>
            <PlayingCard card={null} />
            {card && (
              <CardButton
                key={card}
                card={card}
                onTap={() => arrange(places.with(slot, raised === undefined ? undefined : hand[raised]))}
                onDrop={(target) => dropFromPlace(slot, target)}
              />
            )}
          </div>
        );
      })}
      hand={hand.map((card, index) => (
        <CardButton
          key={keyAt(hand, index)}
          card={card}
          chosen={index === raised}
          drop={keyAt(hand, index)}
          onTap={() => tapInHand(card, index)}
          onDrop={(target) => dropFromHand(card, target)}
        />
      ))}
      actions={
        <>
          <button
            type="button"
            class="button primary"
            disabled={missing > 0 || live.busy.value}
            onClick={() => live.move({ type: "arrange", faceUp })}
          >
            Start
          </button>
          {hint.button}
        </>
      }
    />
  );
}
