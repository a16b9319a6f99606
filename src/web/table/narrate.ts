import type { Game, GameEvent } from "shed-sdk";
import { counted, listed, ordinal, seatName } from "../app/words.ts";
import { setName } from "../cards/cards.ts";

function deeds(game: Game, event: GameEvent): (string | false)[] {
  switch (event.type) {
    case "join":
      return ["sat down"];
    case "leave":
      return [event.cancelled ? "called the game off" : "left"];
    case "arrange":
      return ["chose three face-up cards"];
    case "resign":
      return ["resigned"];
    case "pickup":
      return [`picked up ${counted(event.pickedUp, "card")}`];
    case "play":
    case "flip": {
      const skipped = event.skipped.map((seat) => (seat === game.you ? "you" : seatName(game, seat)));
      return [
        event.type === "play" ? `played ${setName(event.cards)}` : `turned over ${setName([event.card])}`,
        event.type === "flip" && event.pickedUp > 0 && `picked up ${counted(event.pickedUp, "card")}`,
        event.burned > 0 && "burned the pile",
        event.reversed && "reversed the direction",
        skipped.length > 0 && `skipped ${listed(skipped)}`,
        event.place !== null && `went out ${ordinal(event.place)}`,
      ];
    }
  }
}

export function narrate(game: Game, event: GameEvent): string {
  // Someone who has left no longer has a name at the table.
  const passing = event.type === "leave" && !event.cancelled;
  const who = passing ? "A player" : seatName(game, event.seat);
  const done = [event.timedOut && "ran out of time", ...deeds(game, event)];
  return `${who} ${listed(done.filter((deed) => deed !== false))}.`;
}

/** A word or two to flash over the pile, if the event did more than add to it. */
export function exclaim(event: GameEvent): string {
  if ("pickedUp" in event && event.pickedUp > 0) return `Picked up ${event.pickedUp}`;
  if (event.type !== "play" && event.type !== "flip") return "";
  const cries = [
    event.burned > 0 && "Burn!",
    event.reversed && "Reverse!",
    event.skipped.length > 0 && "Skip!",
    event.place !== null && "Out!",
    event.burned === 0 && event.turn === event.seat && "Go again!",
  ];
  return cries.filter(Boolean).join(" ");
}
