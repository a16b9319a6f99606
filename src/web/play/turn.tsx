import type { JSX } from "preact";
import type { Move } from "shed-sdk";
import { PlayingCard } from "../cards/card.tsx";
import { keyAt, sameRank, setName } from "../cards/cards.ts";
import { type SeatCards, SLOTS } from "../table/scene.ts";
import { CardButton } from "./card-button.tsx";
import { type Held, heldAt, useChoice } from "./choice.ts";
import { useHint } from "./hint.tsx";
import type { LiveGame } from "./live-game.ts";
import { LiveCentre, SkipButton } from "./onlooker.tsx";
import { OwnCards } from "./own-cards.tsx";
import { Prompt } from "./prompt.tsx";

function cardsNamed(move: Move): Held["card"][] {
  if (move.type === "play") return move.cards;
  return move.type === "pickup" && move.faceUp ? [move.faceUp] : [];
}

/** The pile and the player's side, once play has started. */
export function Turn({ live, you, cards }: { live: LiveGame; you: number; cards: SeatCards }): JSX.Element {
  const { hand, stacks } = cards;
  const moves = live.legalMoves.value;
  const active = moves.length > 0;
  const reach = hand.length > 0 ? hand : stacks.map(({ up }) => up);
  const choice = useChoice(reach);
  const hint = useHint(live.playback.game.value, active, (move) => choice.choose(cardsNamed(move)));
  const chosen = choice.chosen.map(({ card }) => card);
  const plays = moves.filter((move) => move.type === "play");
  const pickups = moves.filter((move) => move.type === "pickup");

  // A move that is not listed is still sent, so that the server can say why it is refused.
  function send(move: Move): void {
    if (!active) return;
    choice.choose([]);
    live.move(move);
  }

  const play = (group: Held[]): void => send({ type: "play", cards: group.map(({ card }) => card) });

  function pickUp(): void {
    const [first, ...others] = pickups;
    if (!first) return;
    send(
      first.faceUp ? { type: "pickup", faceUp: chosen[0] ?? (others.length > 0 ? undefined : first.faceUp) } : first,
    );
  }

  function tapPile(): void {
    if (plays.length === 0) pickUp();
    else if (chosen.length > 0) play(choice.chosen);
  }

  const heldCard = (held: Held): JSX.Element => (
    <CardButton
      key={held.key}
      card={held.card}
      chosen={choice.isChosen(held)}
      playable={active ? plays.some((move) => move.cards.some((card) => sameRank(card, held.card))) : undefined}
      drop={held.key}
      onTap={() => choice.toggle(held)}
      onEnter={() => play(choice.groupWith(held))}
      onDrop={(target) => (target === "pile" ? play(choice.groupOf(held)) : choice.gather(held, target))}
    />
  );

  function faceDownCard(slot: number): JSX.Element {
    const flip = moves.find((move) => move.type === "flip" && move.slot === slot);
    if (!flip) return <PlayingCard card={null} />;
    const label = `Turn over face-down card ${slot + 1}`;
    return (
      <CardButton
        card={null}
        label={label}
        playable
        onTap={() => send(flip)}
        onDrop={(target) => target === "pile" && send(flip)}
      />
    );
  }

  return (
    <>
      <LiveCentre live={live} onTap={tapPile} />
      <OwnCards
        seat={you}
        active={active}
        prompt={<Prompt live={live} advice={hint.advice} chosen={chosen[0]} />}
        stacks={SLOTS.map((slot) => {
          const { up, down } = stacks[slot] ?? {};
          const held = hand.length === 0 && heldAt(reach, slot);
          return (
            <div key={slot} class="stack">
              {down !== undefined && faceDownCard(slot)}
              {held ? heldCard(held) : up && <PlayingCard card={up} />}
            </div>
          );
        })}
        hand={hand.map((_, index) => {
          const held = heldAt(hand, index);
          return held ? heldCard(held) : <PlayingCard key={keyAt(hand, index)} card={null} />;
        })}
        actions={
          <>
            <button
              type="button"
              class="button primary"
              disabled={!active || chosen.length === 0}
              onClick={() => play(choice.chosen)}
            >
              {chosen.length > 0 ? `Play ${setName(chosen)}` : "Play"}
            </button>
            <button
              type="button"
              class={plays.length === 0 ? "button primary" : "button"}
              disabled={pickups.length === 0}
              onClick={pickUp}
            >
              Pick up
            </button>
            {live.behind.value ? <SkipButton live={live} /> : hint.button}
          </>
        }
      />
    </>
  );
}
