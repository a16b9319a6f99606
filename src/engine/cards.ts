const SUITED_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] as const;
export const RANKS = [...SUITED_RANKS, "joker"] as const;
export const SUITS = ["C", "D", "H", "S"] as const;

export type Rank = (typeof RANKS)[number];
export type Card = `${(typeof SUITED_RANKS)[number]}${(typeof SUITS)[number]}` | "JK";

const SUITED_CARDS: readonly Card[] = SUITED_RANKS.flatMap((rank) => SUITS.map((suit): Card => `${rank}${suit}`));

/** Every code once, lowest rank first. */
export const CARDS: readonly Card[] = [...SUITED_CARDS, "JK"];

const ORDER: ReadonlyMap<Card, number> = new Map(CARDS.map((card, index) => [card, index]));

const orderOf = (card: Card): number => ORDER.get(card) ?? -1;

/** The card's place in `RANKS`. Rank sets are bit masks over these, so that search can share them. */
export const rankIndex = (card: Card): number => orderOf(card) >> 2;

export const rankOf = (card: Card): Rank => RANKS[rankIndex(card)] ?? "joker";

export const sortCards = (cards: readonly Card[]): Card[] => cards.toSorted((a, b) => orderOf(a) - orderOf(b));

export function makeDeck({ decks, jokers }: { decks: number; jokers: number }): Card[] {
  const deck = [...SUITED_CARDS, ...Array.from({ length: jokers }, (): Card => "JK")];
  return Array.from({ length: decks }, () => deck).flat();
}

const SUIT_SIGNS: Readonly<Record<string, string>> = {
  "♣": "C",
  "♧": "C",
  "♦": "D",
  "♢": "D",
  "♥": "H",
  "♡": "H",
  "♠": "S",
  "♤": "S",
};

/** Reads a card as people type it: any case, stray spaces, `T` for 10, suit signs (as emoji too) or `joker`. */
export function parseCard(text: string): Card | undefined {
  const code = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[♠-♧]/u, (sign) => SUIT_SIGNS[sign] ?? sign)
    .replace(/^T/, "10")
    .replace(/^JOKER$/, "JK");
  return CARDS.find((card) => card === code);
}

/** Multiset difference: one copy goes for each card taken. */
export function without(cards: readonly Card[], taken: readonly Card[]): Card[] {
  const rest = [...cards];
  for (const card of taken) {
    const index = rest.indexOf(card);
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}

/** One group for each rank present, lowest first. */
export function groupByRank(cards: readonly Card[]): [Card, ...Card[]][] {
  const groups: [Card, ...Card[]][] = [];
  for (const card of sortCards(cards)) {
    const group = groups.at(-1);
    if (group && rankIndex(group[0]) === rankIndex(card)) group.push(card);
    else groups.push([card]);
  }
  return groups;
}
