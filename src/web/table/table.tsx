import type { ComponentChildren, JSX } from "preact";
import type { Game, GameEvent, Rules } from "shed-sdk";
import { gameSummary } from "../app/words.ts";
import { RANKS } from "../cards/cards.ts";
import { describePowers, PowersInPlay } from "../cards/powers.ts";
import { narrate } from "./narrate.ts";

const LOG_LENGTH = 200;

interface TableProps {
  game: Game;
  log: readonly GameEvent[];
  tools: ComponentChildren;
  children: ComponentChildren;
}

function SpecialCards({ rules }: { rules: Rules }): JSX.Element {
  const ranks = RANKS.filter((rank) => rules.powers[rank] && (rank !== "joker" || rules.jokers > 0));
  return (
    <details class="special-cards" open={ranks.length <= 4}>
      <summary>Special cards</summary>
      <dl>
        {ranks.map((rank) => (
          <div key={rank}>
            <dt>{rank === "joker" ? "JK" : rank}</dt>
            <dd>{describePowers(rules.powers[rank] ?? [])}</dd>
          </div>
        ))}
        {rules.burnRun && (
          <div>
            <dt>×{rules.burnRun}</dt>
            <dd>That many of one rank in a row burn the pile.</dd>
          </div>
        )}
      </dl>
    </details>
  );
}

/** The felt, with the rules and the log beside it. */
export function Table({ game, log, tools, children }: TableProps): JSX.Element {
  return (
    <PowersInPlay.Provider value={game.rules.powers}>
      <div class="table">
        <div class="felt">{children}</div>
        <div class="sidebar">
          <h1>{gameSummary(game)}</h1>
          {tools}
          <SpecialCards rules={game.rules} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div class="log" role="log" aria-label="Moves, newest first" tabIndex={0}>
            {log
              .slice(-LOG_LENGTH)
              .toReversed()
              .map((event) => (
                <p key={event.version} class={event.seat === game.you ? "own" : undefined}>
                  {narrate(game, event)}
                </p>
              ))}
          </div>
        </div>
      </div>
    </PowersInPlay.Provider>
  );
}
