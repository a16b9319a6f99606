import type { Dice } from "../../src/bots/dice.ts";
import {
  checkRules,
  type FullRules,
  type HouseRules,
  makeRules,
  maxSeats,
  OPTION_NAMES,
  OPTIONS,
  PILE_POWERS,
  type Power,
  PRESET_NAMES,
  PRESETS,
  RANKS,
  RULE_SETS,
  type Rules,
  spellOut,
  TURN_POWERS,
} from "../../src/engine/index.ts";

export interface Setting {
  readonly rules: FullRules;
  readonly seatCount: number;
}

const MOST_SEATS = 5;

/** The committed weights never met these switches. Drawing them would change what a seed trains. */
const UNTRAINED = ["gambleOnlyStuck", "faceUpToHand", "lastLayerLeads"];

const oneIn = (count: number, dice: Dice): boolean => dice.below(count) === 0;

function oneOf<T>(items: readonly T[], dice: Dice): T {
  const item = items[dice.below(items.length)];
  if (item === undefined) throw new RangeError("There is nothing to choose from");
  return item;
}

function randomPowers(dice: Dice): Power[] {
  const wild: Power[] = oneIn(3, dice) ? ["wild"] : [];
  const pile = dice.below(PILE_POWERS.length + 2);
  return [...wild, ...PILE_POWERS.slice(pile, pile + 1), ...TURN_POWERS.filter(() => oneIn(7, dice))];
}

/** A preset with a few ranks and switches changed, drawn again until it can be played. */
function randomRules(dice: Dice): Rules {
  const changed = RANKS.filter((rank) => rank !== "joker" && oneIn(5, dice));
  const switches = OPTION_NAMES.filter(
    (name) => OPTIONS[name].kind === "switch" && !UNTRAINED.includes(name) && oneIn(3, dice),
  );
  const houseRules: HouseRules = {
    ...Object.fromEntries(switches.map((name) => [name, oneIn(2, dice)])),
    preset: oneOf(PRESET_NAMES, dice),
    decks: oneIn(6, dice) ? 2 : 1,
    handSize: 3 + dice.below(1 + dice.below(4)),
    tableCards: oneIn(5, dice) ? 2 + dice.below(4) : 3,
    powers: Object.fromEntries(changed.map((rank) => [rank, randomPowers(dice)])),
  };
  const rules = makeRules(houseRules);
  return checkRules(rules).length === 0 ? rules : randomRules(dice);
}

const forTwo = (rules: Rules): Setting => ({ rules: spellOut(rules), seatCount: 2 });

function forAtLeast(least: number, rules: Rules, dice: Dice): Setting {
  const most = Math.min(MOST_SEATS, maxSeats(rules));
  return { rules: spellOut(rules), seatCount: least + dice.below(most - least + 1) };
}

/** The tables of one round: mostly what people play, and enough house rules to learn every power. */
export function settingsOfRound(dice: Dice): Setting[] {
  const named = makeRules(oneOf(RULE_SETS, dice).houseRules);
  return [
    ...[PRESETS.classic, PRESETS.classic, PRESETS.shedio, PRESETS.standard].map(forTwo),
    forAtLeast(3, PRESETS[oneOf(PRESET_NAMES, dice)], dice),
    oneIn(3, dice) ? forAtLeast(3, named, dice) : forTwo(named),
    oneIn(3, dice) ? forAtLeast(2, randomRules(dice), dice) : forTwo(randomRules(dice)),
  ];
}
