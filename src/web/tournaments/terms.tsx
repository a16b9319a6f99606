import type { JSX } from "preact";
import type { Tournament } from "shed-sdk";
import { rulesTitle } from "../app/words.ts";
import { awayTerms } from "../away/words.ts";
import { clockTerms } from "../seating/terms.tsx";
import { lengthOf } from "./words.ts";

/** What a player agrees to by entering. */
export function TournamentTerms({ tournament }: { tournament: Tournament }): JSX.Element {
  const { tableSize, final, advance, rated, visibility } = tournament;
  return (
    <ul class="terms" aria-label="Terms">
      <li>
        {lengthOf(tournament)}, at tables of {tableSize > 2 ? `up to ${tableSize}` : "2"}.
        {final && ` The top ${tableSize} play the final, which settles their places.`}
      </li>
      <li>
        You are dealt in without being asked again,{" "}
        {advance === "auto" ? "as soon as the round before is over" : "whenever the organizer deals a round"}.
      </li>
      <li>The rules are {rulesTitle(tournament)}, as set out below. No hints.</li>
      <li>{clockTerms(tournament)} A forfeit scores no points.</li>
      <li>{awayTerms(tournament)}</li>
      {rated && <li>Rated: its games count for the leaderboard.</li>}
      <li>{visibility === "public" ? "Public: anyone may enter or watch." : "The other entrants may watch."}</li>
    </ul>
  );
}
