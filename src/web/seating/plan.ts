import { signal } from "@preact/signals";
import type { Game, NewGame, Opponent } from "shed-sdk";
import {
  makeRules,
  PRESET_DESCRIPTIONS,
  PRESET_NAMES,
  PRESET_TITLES,
  PRESETS,
  type PresetName,
  presetOf,
  RULE_SETS,
  type Rules,
} from "../../engine/index.ts";
import { recallJson, storeJson } from "../app/storage.ts";
import { houseRulesOf } from "./rules-link.ts";

export interface NamedRules {
  name: string;
  title: string;
  description: string;
  preset: PresetName;
  rules: Rules;
}

const fromPreset = (name: PresetName): NamedRules => ({
  name,
  title: PRESET_TITLES[name],
  description: PRESET_DESCRIPTIONS[name],
  preset: name,
  rules: PRESETS[name],
});

export const NAMED_RULES: readonly NamedRules[] = [
  ...PRESET_NAMES.map(fromPreset),
  ...RULE_SETS.map(({ houseRules, ...set }) => ({ ...set, preset: houseRules.preset, rules: makeRules(houseRules) })),
];

export interface PlannedSeat {
  who: Opponent;
  /** The id of the player whom the seat is kept for, or their page's address, as typed. */
  invite?: string;
  /** Known if they were picked and not typed. */
  name?: string;
}

export type Clock = Pick<Game, "turnSeconds" | "onTimeout">;

/** The set-up form's state. It outlives the form, so that Back returns to it and the next game starts from it. */
export interface Plan {
  /** The name of the rules that `rules` began as. */
  base: string;
  rules: Rules;
  opponents: PlannedSeat[];
  clocks: { people: Clock; bots: Clock };
  isPublic: boolean;
  rated: boolean;
  hints: boolean;
  shedStarts: boolean;
}

export const THREE_DAYS = 3 * 86_400;

const FIRST_PLAN: Plan = {
  base: "classic",
  rules: PRESETS.classic,
  opponents: [{ who: "normal" }],
  clocks: {
    people: { turnSeconds: THREE_DAYS, onTimeout: "autoplay" },
    bots: { turnSeconds: null, onTimeout: "autoplay" },
  },
  isPublic: false,
  rated: false,
  hints: true,
  shedStarts: false,
};

export const plan = signal<Plan>({ ...FIRST_PLAN, ...recallJson<Plan>("plan") });

export function revise(changes: Partial<Plan>): void {
  plan.value = { ...plan.value, ...changes };
  storeJson("plan", plan.value);
}

export const baseOf = ({ base }: Plan): NamedRules =>
  NAMED_RULES.find(({ name }) => name === base) ?? fromPreset("classic");

export const companyOf = ({ opponents }: Plan): keyof Plan["clocks"] =>
  opponents.some(({ who }) => who === "human") ? "people" : "bots";

export const playerIdIn = (text: string): string | undefined =>
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/.exec(text.toLowerCase())?.[0];

export function requestFor(planned: Plan): NewGame {
  const { rules, opponents, rated } = planned;
  const invite = opponents.flatMap((seat) => playerIdIn(seat.invite ?? "") ?? []);
  return {
    rules: presetOf(rules) ?? houseRulesOf(baseOf(planned).preset, rules),
    opponents: opponents.map(({ who }) => who),
    invite: invite.length > 0 ? invite : undefined,
    ...planned.clocks[companyOf(planned)],
    visibility: planned.isPublic ? "public" : "private",
    rated,
    hints: rated ? undefined : planned.hints,
    shedStarts: planned.shedStarts && rules.starter === "random",
  };
}
