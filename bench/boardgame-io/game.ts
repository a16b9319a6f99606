import type { Game, Move } from "boardgame.io";
import { ActivePlayers, INVALID_MOVE } from "boardgame.io/core";

export interface Card {
  rank: number;
  suit: string;
}

export interface Player {
  /** Null where the viewer may not look. */
  hand: (Card | null)[];
  faceUp: Card[];
  faceDown: (Card | null)[];
}

export interface Table {
  players: Record<string, Player>;
  stock: (Card | null)[];
  pile: Card[];
}

const MAX_TURNS = 1000;

export function isPlayable(pile: Card[], { rank }: Card): boolean {
  const top = pile.findLast((card) => card.rank !== 7);
  return rank === 2 || rank === 10 || !top || rank >= top.rank;
}

export const cardsInUse = (player: Player): (Card | null)[] => (player.hand.length > 0 ? player.hand : player.faceUp);

/** True if the pile burned, which gives another go. */
function land(table: Table, cards: Card[]): boolean {
  table.pile.push(...cards);
  const run = table.pile.slice(-4);
  const burns = cards[0]?.rank === 10 || (run.length === 4 && run.every(({ rank }) => rank === run[0]?.rank));
  if (burns) table.pile = [];
  return burns;
}

const arrange: Move<Table> = ({ G, playerID }, indexes: number[]) => {
  const player = G.players[playerID];
  const faceUp = player?.hand.flatMap((card, index) => (card && indexes.includes(index) ? [card] : []));
  if (!player || faceUp?.length !== 3) return INVALID_MOVE;
  player.faceUp = faceUp;
  player.hand = player.hand.filter((_, index) => !indexes.includes(index));
};

const play: Move<Table> = ({ G, playerID, events }, rank: number, count: number) => {
  const player = G.players[playerID];
  if (!player) return INVALID_MOVE;
  const zone = cardsInUse(player);
  const cards = zone.flatMap((card) => (card?.rank === rank ? [card] : [])).slice(0, count);
  if (!cards[0] || cards.length !== count || !isPlayable(G.pile, cards[0])) return INVALID_MOVE;
  for (const card of cards) zone.splice(zone.indexOf(card), 1);
  player.hand.push(...G.stock.splice(0, Math.max(0, 3 - player.hand.length)));
  if (!land(G, cards)) events.endTurn();
};

const pickup: Move<Table> = ({ G, playerID, events }) => {
  const player = G.players[playerID];
  const zone = player ? cardsInUse(player) : [];
  if (!player || zone.length === 0 || zone.some((card) => card && isPlayable(G.pile, card))) return INVALID_MOVE;
  player.hand.push(...G.pile.splice(0));
  events.endTurn();
};

const flip: Move<Table> = ({ G, playerID, events }, slot: number) => {
  const player = G.players[playerID];
  const card = player?.faceDown[slot];
  if (!player || !card || cardsInUse(player).length > 0) return INVALID_MOVE;
  player.faceDown.splice(slot, 1);
  if (!isPlayable(G.pile, card)) player.hand.push(...G.pile.splice(0), card);
  else if (land(G, [card])) return;
  events.endTurn();
};

const hide = (cards: (Card | null)[]): null[] => cards.map(() => null);

/** Two-player `classic`. Moves touch hidden cards, so they run on the server only. */
export const Shed: Game<Table> = {
  name: "shed",
  disableUndo: true,
  setup: ({ ctx, random }) => {
    const stock = random.Shuffle(
      [..."CDHS"].flatMap((suit) => Array.from({ length: 13 }, (_, step) => ({ rank: step + 2, suit }))),
    );
    const players = ctx.playOrder.map((id) => [
      id,
      { faceDown: stock.splice(0, 3), hand: stock.splice(0, 6), faceUp: [] },
    ]);
    return { players: Object.fromEntries(players), stock, pile: [] };
  },
  playerView: ({ G, playerID }) => ({
    pile: G.pile,
    stock: hide(G.stock),
    players: Object.fromEntries(
      Object.entries(G.players).map(([id, { hand, faceUp, faceDown }]) => [
        id,
        { hand: id === playerID ? hand : hide(hand), faceUp, faceDown: hide(faceDown) },
      ]),
    ),
  }),
  phases: {
    setup: {
      start: true,
      next: "playing",
      turn: { activePlayers: ActivePlayers.ALL_ONCE },
      moves: { arrange: { move: arrange, client: false } },
      endIf: ({ G }) => Object.values(G.players).every(({ faceUp }) => faceUp.length > 0),
    },
    playing: {
      moves: {
        play: { move: play, client: false },
        pickup: { move: pickup, client: false },
        flip: { move: flip, client: false },
      },
    },
  },
  endIf: ({ G, ctx }) => {
    const out = Object.entries(G.players).find(
      ([, player]) => cardsInUse(player).length + player.faceDown.length === 0,
    );
    return out ? { winner: out[0] } : ctx.turn > MAX_TURNS ? { draw: true } : undefined;
  },
};
