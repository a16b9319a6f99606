import type { Rules } from "../engine/index.ts";
import type { Sight } from "./memory.ts";
import { Policy } from "./policy/policy.ts";
import { worthsFor } from "./policy/traits.ts";
import weights from "./policy/weights.json" with { type: "json" };
import { Game } from "./sim/game.ts";
import { load, seatsIn } from "./sim/load.ts";
import { Rulebook } from "./sim/rulebook.ts";

/** A sight in the simulator's terms. The game is reused, so it holds only until the next `positionOf`. */
export interface Position {
  readonly sight: Sight;
  readonly game: Game;
  readonly policy: Policy;
}

/** What is slow to make for a set of rules. */
interface Kit {
  readonly book: Rulebook;
  readonly policy: Policy;
  /** By the number of players. */
  readonly games: Game[];
}

const MOST_KITS = 64;

// Each request parses its own copy of the rules, so a kit is found by content once and by identity after that.
const kitsByContent = new Map<string, Kit>();
const kitsByIdentity = new WeakMap<Rules, Kit>();

function findKit(rules: Rules): Kit {
  const content = JSON.stringify(rules);
  const kit = kitsByContent.get(content) ?? {
    book: new Rulebook(rules),
    policy: new Policy(worthsFor(rules, weights)),
    games: [],
  };
  if (kitsByContent.size >= MOST_KITS) kitsByContent.clear();
  kitsByContent.set(content, kit);
  kitsByIdentity.set(rules, kit);
  return kit;
}

export function positionOf(sight: Sight): Position {
  const { book, policy, games } = kitsByIdentity.get(sight.view.rules) ?? findKit(sight.view.rules);
  const playerCount = seatsIn(sight.view).length;
  const game = games[playerCount] ?? new Game(book, playerCount);
  games[playerCount] = game;
  load(game, sight);
  return { sight, game, policy };
}
