import type { Feature } from "../platform/feature.ts";
import { restoreHub, tellOfGame, tellOfPlayer } from "./announce.ts";
import { eraseNotices } from "./notices.sql.ts";
import { expireNotices } from "./notices.ts";
import { noticeRoutes } from "./routes.ts";

export const notices: Feature = {
  routes: [noticeRoutes],
  gameChanged: tellOfGame,
  playerChanged: tellOfPlayer,
  erasePlayer: eraseNotices,
  restore: restoreHub,
  chores: { noticesExpired: expireNotices },
};
