import type { JSX } from "preact";
import type { Card } from "shed-sdk";
import { asPlayer } from "../app/account.ts";
import { useAction, useTick, useTitle } from "../app/hooks.ts";
import { openGame } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { PlayingCard } from "../cards/card.tsx";
import { Lobby, OwnGames } from "./game-lists.tsx";
import { Leaderboard } from "./leaderboard.tsx";

const REFRESH_MS = 15_000;
const SHOWPIECE: Card[] = ["2C", "7D", "10S", "QH", "AS"];

export function Home(): JSX.Element {
  useTitle("Play cards");
  const run = useAction();
  const tick = useTick(REFRESH_MS);
  return (
    <div class="home">
      <section class="hero">
        <div>
          <h1>Lose your cards. Don’t be the shed.</h1>
          <p>
            Match or beat the top card, or pick up the whole pile. Play out your hand, then your three face-up cards,
            then three that you have never seen.
          </p>
          <div class="actions">
            <button
              type="button"
              class="button primary"
              onClick={() => run(() => asPlayer(() => shed.createGame()).then(openGame))}
            >
              Play the computer
            </button>
            <a class="button" href="#/new">
              Set up a game
            </a>
          </div>
        </div>
        <div class="showpiece" aria-hidden="true">
          {SHOWPIECE.map((card, index) => (
            <span key={card} style={{ "--tilt": index - 2 }}>
              <PlayingCard card={card} />
            </span>
          ))}
        </div>
      </section>
      <OwnGames tick={tick} />
      <Lobby tick={tick} />
      <Leaderboard />
    </div>
  );
}
