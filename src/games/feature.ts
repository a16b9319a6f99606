import type { Feature } from "../platform/feature.ts";
import { wakeClock } from "./clock-client.ts";
import { packOldEvents } from "./history.sql.ts";
import { playRoutes } from "./routes.ts";

const EVENTS_PACKED_AT_ONCE = 400;

export const games: Feature = {
  routes: [playRoutes],
  gameChanged: ({ dueAt }) => ({ announce: (services) => wakeClock(services, dueAt) }),
  restore: wakeClock,
  chores: { eventsPacked: ({ db }) => packOldEvents(db, EVENTS_PACKED_AT_ONCE) },
};
