import type { JSX } from "preact";
import type { Game } from "shed-sdk";
import { tournamentLink } from "../app/route.ts";

/** Nothing for a game that no tournament dealt. */
export const BackToTournament = ({ game: { tournament } }: { game: Game }): JSX.Element | null =>
  tournament && (
    <a class="button" href={tournamentLink(tournament.id)}>
      The tournament
    </a>
  );
