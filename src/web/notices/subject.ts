import type { Notice } from "shed-sdk";

/** The id of the game or tournament whose page a notice leads to. */
export const subjectOf = ({ gameId, tournamentId }: Notice): string => tournamentId ?? gameId ?? "";

export const noticeLink = (notice: Notice): string =>
  `#/${notice.tournamentId ? "tournaments" : "games"}/${subjectOf(notice)}`;
