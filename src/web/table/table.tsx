import type { ComponentChildren, JSX } from "preact";
import type { GameEvent } from "shed-sdk";
import { spellOut } from "../../engine/index.ts";
import { RulesInPlay } from "../cards/powers.ts";
import { narrate } from "./narrate.ts";
import { RuleSummary } from "./rule-summary.tsx";
import { isMove, type TableGame } from "./scene.ts";

const LOG_LENGTH = 200;

interface TableProps {
  title: string;
  game: TableGame;
  log: readonly GameEvent[];
  tools: ComponentChildren;
  talk?: ComponentChildren;
  children: ComponentChildren;
}

/** The felt, with the rules, the talk and the log beside it. */
export function Table({ title, game, log, tools, talk, children }: TableProps): JSX.Element {
  return (
    <RulesInPlay.Provider value={game.rules}>
      <div class="table">
        <div class="felt" style={{ "--places": spellOut(game.rules).tableCards }}>
          {children}
        </div>
        <div class="sidebar">
          <h1>{title}</h1>
          {tools}
          <details>
            <summary>Rules</summary>
            <RuleSummary game={game} />
          </details>
          {talk}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div class="log" role="log" aria-label="Moves, newest first" tabIndex={0}>
            {log
              .slice(-LOG_LENGTH)
              .toReversed()
              .map((event) => (
                <p key={event.version} class={isMove(event) && event.seat === game.you ? "own" : undefined}>
                  {narrate(game, event)}
                </p>
              ))}
          </div>
        </div>
      </div>
    </RulesInPlay.Provider>
  );
}
