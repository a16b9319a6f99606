import { without } from "../engine/cards.ts";
import { CARDS, type Card, type Outcome, type View } from "../engine/index.ts";
import { hasRank, playableRanks, type RankMask } from "../engine/pile.ts";
import { seatAt } from "../engine/state.ts";

/** Cards at one letter each, because a memory is stored with every move. */
export type Letters = string;

/** The cards seen to enter a hand, and how many of its other cards are known to be of none of which ranks. */
export type HandMemory = readonly [seen: Letters, lacking: number, lacks: RankMask];

/** What anyone who watched the whole game knows beyond the view. */
export interface Memory {
  readonly hands: readonly HandMemory[];
  /** Leaves out the cards of resigned seats. */
  readonly burned: Letters;
}

/** All that a bot is ever given. */
export interface Sight {
  readonly view: View;
  readonly memory: Memory;
}

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz*";

const letterOf = (card: Card): string => ALPHABET.charAt(CARDS.indexOf(card));

const lettersOf = (cards: readonly Card[]): Letters => cards.reduce((letters, card) => letters + letterOf(card), "");

export const cardsIn = (letters: Letters): Card[] =>
  [...letters].map((letter) => CARDS[ALPHABET.indexOf(letter)] ?? "JK");

const NOTHING: HandMemory = ["", 0, 0];

export const startMemory = (view: View): Memory => ({ hands: view.seats.map(() => NOTHING), burned: "" });

/** `before` is the spectator's view of the position in which the move was made. */
export function remember(memory: Memory, before: View, outcome: Outcome): Memory {
  const hand = handAfter(memory.hands[outcome.seat] ?? NOTHING, before, outcome);
  return { hands: memory.hands.with(outcome.seat, hand), burned: memory.burned + lettersOf(burnedBy(before, outcome)) };
}

function burnedBy({ pile }: View, outcome: Outcome): Card[] {
  if (outcome.type === "play" && outcome.burned > 0) return [...pile, ...outcome.cards];
  return outcome.type === "flip" && outcome.burned > 0 ? [...pile, outcome.card] : [];
}

function handAfter(hand: HandMemory, before: View, outcome: Outcome): HandMemory {
  const { handCount, faceUp } = seatAt(before, outcome.seat);
  switch (outcome.type) {
    case "arrange":
      return [lettersOf(without(faceUp, outcome.faceUp)), 0, 0];
    case "play":
      return handCount > 0 ? outcome.cards.reduce(afterPlaying, hand) : hand;
    case "pickup": {
      const [seen, lacking, lacks] = before.rules.voluntaryPickup ? hand : afterFailing(hand, handCount, before);
      return [seen + lettersOf(before.pile) + (outcome.faceUp ? letterOf(outcome.faceUp) : ""), lacking, lacks];
    }
    case "flip":
      return outcome.pickedUp > 0 ? [lettersOf([...before.pile, outcome.card]), 0, 0] : hand;
    case "resign":
      return NOTHING;
  }
}

function afterPlaying([seen, lacking, lacks]: HandMemory, card: Card): HandMemory {
  const rest = seen.replace(letterOf(card), "");
  // A card that could have been one of the lacking ones counts as one, so that nothing false is ever believed.
  const couldBeLacking = rest === seen && lacking > 0 && !hasRank(lacks, card);
  return [rest, couldBeLacking ? lacking - 1 : lacking, lacks];
}

/** A forced pickup shows that no card in the hand was playable. */
function afterFailing([seen, lacking, lacks]: HandMemory, handCount: number, { rules, pile }: View): HandMemory {
  const unseen = handCount - seen.length;
  return [seen, unseen, playableRanks(rules, pile) | (lacking === unseen ? lacks : 0)];
}
