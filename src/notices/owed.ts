import type { Change } from "../model/change.ts";
import { isMove } from "../model/events.ts";
import type { CloseReason, Game } from "../model/game.ts";
import { invitedPlayers, placeOf, playerIdAt, seatedPlayers, seatOf, seatsWaitedOn, statusOf } from "../model/game.ts";
import { BOT_NAMES } from "../model/view.ts";

export const NOTICE_TYPES = [
  "turn",
  "finished",
  "cancelled",
  "invitation",
  "declined",
  "removed",
  "message",
  "tournament",
] as const;

export type NoticeType = (typeof NOTICE_TYPES)[number];

/** Stands for the name of `aboutId` until the notice is read, so that a deleted account leaves no name behind. */
export const NAME_MARK = "{name}";

export const NOTICE_REASONS = ["timeout", "reminder", "finished", "cancelled", "removed"] as const;

/** A person's name is filled in when the notice is read, so only a bot's is given. */
export interface Place {
  playerId: string | null;
  name?: string;
  place: number;
}

/** The fields that only some notices have. */
export interface NoticeDetails {
  reason?: (typeof NOTICE_REASONS)[number];
  missedTurns?: number;
  places?: Place[];
  tournamentId?: string;
}

/** Every seat of a finished game, the winner first. */
export const placesOf = (game: Game): Place[] =>
  game.seats
    .map((occupant, seat) => ({
      playerId: playerIdAt(game, seat),
      name: occupant.kind === "bot" ? BOT_NAMES[occupant.level] : undefined,
      place: placeOf(game, seat) ?? game.seats.length,
    }))
    .sort((one, other) => one.place - other.place);

/** A notice about a change, before it has its number. It is made from seats and places only, never from cards. */
export interface NoticeOwed {
  playerId: string;
  type: NoticeType;
  text: string;
  aboutId: string | null;
  details?: NoticeDetails;
}

const PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

const WHY_CANCELLED: Readonly<Record<CloseReason, string>> = {
  creatorLeft: `${NAME_MARK} cancelled the game`,
  expired: `The game that ${NAME_MARK} set up never filled, and is cancelled`,
  declined: `The game that ${NAME_MARK} set up is cancelled, since its invitation was declined`,
  timeout: `Nobody chose their cards in time, so the game that ${NAME_MARK} set up is cancelled`,
  abandoned: `The game that ${NAME_MARK} set up was abandoned, and is cancelled`,
  tournamentCancelled: "Your game is cancelled, along with its tournament",
};

/** Names one of a seat's opponents, a person if there is one, and counts the rest. */
function against(game: Game, seat: number, words: (opponents: string) => string): Pick<NoticeOwed, "text" | "aboutId"> {
  const aboutId = seatedPlayers(game).find((other) => other.seat !== seat)?.playerId ?? null;
  const bot = game.seats.find((occupant) => occupant.kind === "bot");
  const name = aboutId || !bot ? NAME_MARK : BOT_NAMES[bot.level];
  const others = game.seats.length - 2;
  return { aboutId, text: words(others > 0 ? `${name} and ${others} ${others > 1 ? "others" : "other"}` : name) };
}

/** For each seat that the game has begun to wait on, or waits on afresh after a move was made for it. */
function turns({ before, game, events }: Change): NoticeOwed[] {
  const stillWaiting = (seat: number): boolean =>
    before !== null &&
    seatsWaitedOn(before).includes(seat) &&
    !events.some((event) => isMove(event) && event.seat === seat);
  const task = statusOf(game) === "setup" ? "Choose your face-up cards" : "Your turn";
  return seatedPlayers(game)
    .filter(({ seat }) => seatsWaitedOn(game).includes(seat) && !stillWaiting(seat))
    .map(({ seat, playerId }) => ({
      playerId,
      type: "turn",
      ...against(game, seat, (them) => `${task} against ${them}`),
    }));
}

function endings({ game, finished, cancelled }: Change): NoticeOwed[] {
  if (finished) {
    return seatedPlayers(game).map(({ seat, playerId }) => {
      const place = placeOf(game, seat) ?? game.seats.length;
      const result = place === 1 ? "won" : game.seats.length === 2 ? "lost" : `came ${PLACES[place - 1]}`;
      return { playerId, type: "finished", ...against(game, seat, (them) => `You ${result} against ${them}`) };
    });
  }
  if (!cancelled) return [];
  const text = WHY_CANCELLED[game.closeReason ?? "abandoned"];
  const aboutId = playerIdAt(game, game.creatorSeat);
  return [...seatedPlayers(game), ...invitedPlayers(game)].map(({ playerId }) => ({
    playerId,
    type: "cancelled",
    text,
    aboutId,
  }));
}

function seating({ before, game, events, dealt }: Change): NoticeOwed[] {
  const creatorId = playerIdAt(game, game.creatorSeat);
  if (creatorId === null) return [];
  const fromCreator = (playerId: string, type: NoticeType, deed: string): NoticeOwed => ({
    playerId,
    type,
    text: `${NAME_MARK} ${deed}`,
    aboutId: creatorId,
  });
  if (!before) {
    const deed = game.rematchOf ? "asks you for a rematch" : "invites you to a game";
    return invitedPlayers(game).map(({ playerId }) => fromCreator(playerId, "invitation", deed));
  }
  if (dealt) {
    const leftOut = invitedPlayers(before).filter(({ playerId }) => seatOf(game, playerId) === null);
    return leftOut.map(({ playerId }) => fromCreator(playerId, "removed", "started the game without you"));
  }
  return events.flatMap((event): NoticeOwed[] => {
    if (event.type !== "leave" || !event.playerId) return [];
    if (event.reason === "removed") return [fromCreator(event.playerId, "removed", "removed you from the game")];
    if (event.reason !== "declined") return [];
    return [
      { playerId: creatorId, type: "declined", text: `${NAME_MARK} declined your invitation`, aboutId: event.playerId },
    ];
  });
}

/** In the order that each player should get them. The player who made the change has its reply instead. */
export function noticesOwed(change: Change): NoticeOwed[] {
  const silent = [change.actorId, ...change.players.filter(({ deleted }) => deleted).map(({ id }) => id)];
  return [...seating(change), ...turns(change), ...endings(change)].filter(
    ({ playerId }) => !silent.includes(playerId),
  );
}
