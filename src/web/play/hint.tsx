import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game, Move } from "shed-sdk";
import { useAction } from "../app/hooks.ts";
import { shed } from "../app/server.ts";
import { listed } from "../app/words.ts";
import { setName } from "../cards/cards.ts";

function advise(move: Move): string {
  switch (move.type) {
    case "arrange":
      return `lay ${listed(move.faceUp.map((card) => setName([card])))} face up`;
    case "play":
      return `play ${setName(move.cards)}`;
    case "pickup":
      return move.faceUp ? `pick up, with ${setName([move.faceUp])}` : "pick up the pile";
    case "flip":
      return "turn over any face-down card";
    case "resign":
      return "resign";
  }
}

interface Hinting {
  /** Empty unless a hint was given for this version of the game. */
  advice: string;
  button: JSX.Element | false;
}

/** `prepare` sets the best move up, and leaves it to the player to make. */
export function useHint(game: Game, enabled: boolean, prepare: (move: Move) => void): Hinting {
  const [given, setGiven] = useState({ version: -1, advice: "" });
  const run = useAction();
  async function ask(): Promise<void> {
    const { version, moves } = await shed.hint(game.id);
    const [best] = moves;
    if (!best) return;
    setGiven({ version, advice: `Hint: ${advise(best.move)} (about ${Math.round(best.winChance * 100)}% to win).` });
    prepare(best.move);
  }
  return {
    advice: enabled && given.version === game.version ? given.advice : "",
    button: !game.rated && (
      <button type="button" class="button" disabled={!enabled} onClick={() => run(ask)}>
        Hint
      </button>
    ),
  };
}
