import type { Outcome } from "../engine/index.ts";
import { describeOutcome } from "../engine/index.ts";
import type { Action, GameEvent, Player } from "./game.ts";
import type { Sitter } from "./view.ts";

export type EventView = GameEvent & { text: string };

/** Whom an event's sentence may name: those seated, and those who have since left. */
interface Cast {
  seats: readonly Sitter[];
  departed: readonly Player[];
}

interface EventKind<Event> {
  /** Whether the engine made it, so that replaying the game must apply it. */
  isMove: boolean;
  /** Whether a move that was chosen before it must be refused as out of date. */
  outdates: boolean;
  words(event: Event, cast: Cast): string;
}

export const playerIdOf = (event: GameEvent): string | undefined => ("playerId" in event ? event.playerId : undefined);

/** Before the deal, seats change hands and are renumbered, so only the id says who it was. */
function nameOf(playerId: string | undefined, { seats, departed }: Cast): string {
  const player = seats.find((seat) => seat.playerId === playerId) ?? departed.find(({ id }) => id === playerId);
  return player?.name ?? "A player";
}

const MOVE: EventKind<GameEvent & Outcome> = {
  isMove: true,
  outdates: true,
  words(event, { seats }) {
    const names = seats.map(({ name }) => name);
    return (event.timedOut ? "Out of time: " : "") + describeOutcome(event, names);
  },
};

const LEAVING = { declined: "declined the invitation", removed: "was removed from the game" };

/** Every type of event. A new type does not compile until it has a row. */
export const EVENT_KINDS: { readonly [Type in GameEvent["type"]]: EventKind<GameEvent & { type: Type }> } = {
  arrange: MOVE,
  play: MOVE,
  pickup: MOVE,
  flip: MOVE,
  gamble: MOVE,
  pass: MOVE,
  resign: MOVE,
  join: { isMove: false, outdates: true, words: ({ playerId }, cast) => `${nameOf(playerId, cast)} sat down.` },
  leave: {
    isMove: false,
    outdates: true,
    words({ playerId, reason, cancelled }, cast) {
      if (reason) return `${nameOf(playerId, cast)} ${LEAVING[reason]}.`;
      return cancelled ? "The game was cancelled." : `${nameOf(playerId, cast)} left.`;
    },
  },
  start: {
    isMove: false,
    outdates: true,
    words: ({ fill }) => `The host started the game${fill ? `, with ${fill} bots in the empty seats` : ""}.`,
  },
  extend: {
    isMove: false,
    // Otherwise an opponent could keep a player from moving, by giving them more time over and over.
    outdates: false,
    words: ({ seat }, { seats }) => `${seats[seat]?.name ?? "A player"} gave more time.`,
  },
};

export const isMove = <Event extends Action>(event: Event): event is Event & Outcome => EVENT_KINDS[event.type].isMove;

/** Sentences are made when read and never stored, so a new name or a deleted account shows in all of them. */
export const narrate = (
  events: readonly GameEvent[],
  seats: readonly Sitter[],
  departed: readonly Player[] = [],
): EventView[] =>
  events.map((event) => {
    const kind: EventKind<GameEvent> = EVENT_KINDS[event.type];
    return { ...event, text: kind.words(event, { seats, departed }) };
  });
