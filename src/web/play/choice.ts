import { useState } from "preact/hooks";
import type { Card } from "shed-sdk";
import { type Face, keyAt, sameRank } from "../cards/cards.ts";

export interface Held {
  card: Card;
  key: string;
}

export interface Choice {
  chosen: Held[];
  isChosen(held: Held): boolean;
  /** The chosen cards if this is one of them, or else this card alone. */
  groupOf(held: Held): Held[];
  /** This card and the chosen ones of its rank. */
  groupWith(held: Held): Held[];
  toggle(held: Held): void;
  /** Joins a card to the one it was dropped on, if they are of one rank. */
  gather(held: Held, targetKey: string): void;
  choose(cards: readonly Card[]): void;
}

export function heldAt(cards: readonly (Face | undefined)[], index: number): Held | undefined {
  const card = cards[index];
  return card ? { card, key: keyAt(cards, index) } : undefined;
}

/** The cards that the player has gathered to play together. */
export function useChoice(cards: readonly (Face | undefined)[]): Choice {
  const [keys, setKeys] = useState<string[]>([]);
  const all = cards.flatMap((_, index) => heldAt(cards, index) ?? []);
  const isChosen = ({ key }: Held): boolean => keys.includes(key);
  const chosen = all.filter(isChosen);
  const keep = (group: Held[]): void => setKeys(group.map(({ key }) => key));
  const matesOf = (held: Held): Held[] =>
    chosen.filter(({ card, key }) => key !== held.key && sameRank(card, held.card));
  const groupWith = (held: Held): Held[] => [...matesOf(held), held];
  return {
    chosen,
    isChosen,
    groupOf: (held) => (isChosen(held) ? chosen : [held]),
    groupWith,
    toggle: (held) => keep(isChosen(held) ? matesOf(held) : groupWith(held)),
    gather(held, targetKey) {
      const target = all.find(({ key }) => key === targetKey);
      if (target && sameRank(target.card, held.card)) keep([...groupWith(held), target]);
    },
    choose: (wanted) => setKeys(wanted.map((_, index) => keyAt(wanted, index))),
  };
}
