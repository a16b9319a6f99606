import type { Card, Game, GameEvent, Replay, Seat } from "shed-sdk";
import { type Face, sorted, without } from "../cards/cards.ts";

export const SLOTS = [0, 1, 2];

/** One of a seat's three places on the table. */
export interface Stack {
  up?: Card;
  down?: Face;
}

export interface SeatCards {
  hand: Face[];
  stacks: Stack[];
  place: number | null;
}

/** Where every card lies at one moment. Events say all that happens to them, so following it takes no rules. */
export interface Scene {
  seats: SeatCards[];
  pile: Card[];
  stock: Face[];
  burned: number;
  direction: number;
  turn: number | null;
}

/** Cards on their way to the pile. */
export type Laying = { seat: number } & ({ type: "play"; cards: Card[] } | { type: "flip"; slot: number; card: Card });

const backs = (count: number): Face[] => Array.from({ length: count }, () => null);

export const faceUpIn = (stacks: readonly Stack[]): Card[] => stacks.flatMap(({ up }) => up ?? []);

function lift(stacks: Stack[], cards: readonly Card[]): Stack[] {
  return cards.reduce((rest, card) => {
    const slot = rest.findIndex(({ up }) => up === card);
    return rest.map((stack, index) => (index === slot ? { down: stack.down } : stack));
  }, stacks);
}

/** The game lists face-up cards without gaps. The seat's `arrange` event says which place each one has. */
function stacksOf({ seat, faceUp, faceDown }: Seat, log: readonly GameEvent[]): Stack[] {
  const arranged = log.find((event) => event.type === "arrange" && event.seat === seat);
  const laid = arranged?.type === "arrange" ? arranged.faceUp : faceUp;
  const stacks = SLOTS.map((slot) => ({ up: laid[slot], down: faceDown.includes(slot) ? null : undefined }));
  return lift(stacks, without(laid, faceUp));
}

export const sceneOf = (game: Game, log: readonly GameEvent[]): Scene => ({
  seats: game.seats.map((seat) => ({
    hand: (seat.seat === game.you && game.hand) || backs(seat.handCount),
    stacks: stacksOf(seat, log),
    place: seat.place,
  })),
  pile: game.pile,
  stock: backs(game.stockCount),
  burned: game.burnedCount,
  direction: game.direction,
  turn: game.turn,
});

export const dealtScene = ({ dealt }: Replay): Scene => ({
  seats: dealt.seats.map(({ hand, faceUp, faceDown }) => ({
    hand: sorted(hand),
    stacks: SLOTS.map((slot) => ({ up: faceUp[slot], down: faceDown[slot] })),
    place: null,
  })),
  pile: [],
  stock: dealt.stock,
  burned: 0,
  direction: 1,
  turn: null,
});

export const withSeat = (scene: Scene, seat: number, change: (cards: SeatCards) => Partial<SeatCards>): Scene => ({
  ...scene,
  seats: scene.seats.map((cards, index) => (index === seat ? { ...cards, ...change(cards) } : cards)),
});

export function lay(scene: Scene, laying: Laying): Scene {
  const cards = laying.type === "play" ? laying.cards : [laying.card];
  return withSeat({ ...scene, pile: [...scene.pile, ...cards] }, laying.seat, ({ hand, stacks }) => {
    if (laying.type === "flip") return { stacks: stacks.with(laying.slot, {}) };
    return hand.length > 0 ? { hand: without(hand, cards) } : { stacks: lift(stacks, cards) };
  });
}

const take = (scene: Scene, seat: number, cards: readonly Face[]): Scene =>
  withSeat(scene, seat, ({ hand }) => ({ hand: sorted([...hand, ...cards]) }));

function land(before: Scene, event: Extract<GameEvent, Laying>): Scene {
  const scene = withSeat(lay(before, event), event.seat, () => ({ place: event.place }));
  if (event.type === "flip" && event.pickedUp > 0) return take({ ...scene, pile: [] }, event.seat, scene.pile);
  const drawn = event.type === "play" ? event.drawn : 0;
  return {
    ...take(scene, event.seat, scene.stock.slice(0, drawn)),
    stock: scene.stock.slice(drawn),
    pile: event.burned > 0 ? [] : scene.pile,
    burned: scene.burned + event.burned,
    direction: event.reversed ? -scene.direction : scene.direction,
  };
}

export function advance(before: Scene, event: GameEvent): Scene {
  if (event.type === "join" || event.type === "leave") return before;
  const scene = { ...before, turn: event.turn };
  switch (event.type) {
    case "arrange":
      return withSeat(scene, event.seat, ({ hand, stacks }) => ({
        hand: sorted(without([...hand, ...faceUpIn(stacks)], event.faceUp)),
        stacks: stacks.map(({ down }, slot) => ({ down, up: event.faceUp[slot] })),
      }));
    case "play":
    case "flip":
      return land(scene, event);
    case "pickup": {
      const named = event.faceUp ? [event.faceUp] : [];
      const taken = take({ ...scene, pile: [] }, event.seat, [...scene.pile, ...named]);
      return withSeat(taken, event.seat, ({ stacks }) => ({ stacks: lift(stacks, named) }));
    }
    case "resign": {
      const cleared = { hand: [], stacks: SLOTS.map(() => ({})), place: event.place };
      return withSeat({ ...scene, burned: scene.burned + event.burned }, event.seat, () => cleared);
    }
  }
}
