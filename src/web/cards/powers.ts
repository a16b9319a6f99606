import { signal } from "@preact/signals";
import { createContext } from "preact";
import type { Power, RuleBook, Rules } from "shed-sdk";
import { shed } from "../app/server.ts";

export const POWER_LABELS: Readonly<Record<Power, string>> = {
  wild: "Wild",
  reset: "Reset",
  seeThrough: "See-through",
  mirror: "Mirror",
  lower: "Go lower",
  noSpecials: "No specials",
  high: "High",
  burn: "Burn",
  again: "Go again",
  skip: "Skip",
  reverse: "Reverse",
};

/** The powers of the game on the table, which its cards print on themselves. */
export const PowersInPlay = createContext<Rules["powers"]>({});

export const ruleBook = signal<RuleBook | undefined>(undefined);

export async function loadRuleBook(): Promise<void> {
  ruleBook.value = await shed.rules();
}

export const describePowers = (powers: readonly Power[]): string =>
  powers.map((power) => ruleBook.value?.powers.find(({ name }) => name === power)?.description).join(" ");
