import type { SQL } from "drizzle-orm";
import type { Change } from "../model/change.ts";
import type { PlayerChange, Reaction } from "../platform/feature.ts";
import type { Services } from "../platform/services.ts";
import { inBackground } from "../platform/services.ts";
import type { Ring } from "./hub-client.ts";
import { hubOf, UNNUMBERED } from "./hub-client.ts";
import type { Audience } from "./notices.sql.ts";
import { audienceOf, noticeParts } from "./notices.sql.ts";
import { noticesOwed } from "./owed.ts";

function ringsFor({ game, created, cancelled }: Change, watched: boolean): Ring[] {
  const rings: Ring[] = watched ? [[`game:${game.id}`, game.version]] : [];
  // A game shows its rematch from when that is made until it falls through.
  if (game.rematchOf && (created || cancelled)) rings.push([`game:${game.rematchOf}`, UNNUMBERED]);
  return rings;
}

/** Stores the notices that a change owes, and then has the hub pass them on and wake the game's waits. */
export function tellOfGame(change: Change, saved: SQL): Reaction<Audience> {
  const owed = noticesOwed(change);
  return {
    parts: owed.length > 0 ? noticeParts(owed, saved) : undefined,
    result: audienceOf(saved, owed.length > 0),
    announce(services, { watched, notices }) {
      const rings = ringsFor(change, watched);
      if (rings.length + notices.length > 0) inBackground(services, "ring", hubOf(services.env)?.ring(rings, notices));
    },
  };
}

export function tellOfPlayer(services: Services, playerId: string, change: PlayerChange): void {
  const hub = hubOf(services.env);
  if (change === "signedOut" || change === "deleted") inBackground(services, "signedOut", hub?.signedOut(playerId));
  if (change === "renamed" || change === "away" || change === "deleted")
    inBackground(services, "ring", hub?.ring([[`name:${playerId}`, UNNUMBERED]], []));
  // Their webhook is owed what it missed during the ban.
  if (change === "unbanned") restoreHub(services, Date.now());
}

export const restoreHub = (services: Services, at: number): void =>
  inBackground(services, "restore", hubOf(services.env)?.restore(at));
