import type { Card } from "./cards.ts";
import { type Landing, type Outcome, type TurnUp, takenWith } from "./moves.ts";
import { aRank, counted, list, rankNoun } from "./words.ts";

type Name = (seat: number) => string;
type Show = (cards: readonly Card[]) => string;

const ordinal = (place: number): string => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

function deeds(outcome: Outcome, show: Show): string[] {
  switch (outcome.type) {
    case "arrange":
      return [`laid ${show(outcome.faceUp)} face up`];
    case "play":
      return [
        `${{ drawn: "added", cutIn: "cut in with", none: "played" }[outcome.answered ?? "none"]} ${show(outcome.cards)}`,
      ];
    case "pickup": {
      const taken = takenWith(outcome);
      return [
        `picked up ${counted(outcome.pickedUp, "card")}${taken.length > 0 ? `, including ${show(taken)} from the table` : ""}`,
      ];
    }
    case "flip":
    case "gamble": {
      const turned = `${outcome.type === "flip" ? "turned over" : "gambled on"} ${show([outcome.card])}`;
      return outcome.pickedUp > 0 ? [turned, `had to pick up ${counted(outcome.pickedUp, "card")}`] : [turned];
    }
    case "pass":
      return [outcome.answered === "cutIn" ? "chose not to cut in" : "chose to add nothing"];
    case "resign":
      return ["resigned"];
  }
}

function effects({ burned, handedOver, reversed, skipped, place }: Landing, name: Name): string[] {
  const said: string[] = [];
  if (handedOver?.count) said.push(`handed ${counted(handedOver.count, "card")} to ${name(handedOver.seat)}`);
  else if (burned > 0) said.push("burned the pile");
  if (reversed) said.push("reversed the play");
  if (skipped.length > 0) said.push(`skipped ${list([...new Set(skipped)].map(name), "and")}`);
  if (place !== null) said.push(`went out in ${ordinal(place)} place`);
  return said;
}

const describeTurnUp = ({ cards, burned }: TurnUp, show: Show): string =>
  `the stock turned up ${show(cards)}${burned.length > 0 ? `, and ${show(burned)} left the game` : ""}`;

/** One sentence of what everyone saw. It is in the past tense, so that a name may be "You". */
export function describeOutcome(
  outcome: Outcome,
  names: readonly (string | null | undefined)[],
  show: Show = (cards) => cards.join(" "),
): string {
  const name: Name = (seat) => names[seat] ?? `Seat ${seat}`;
  const { seat, turn, offer } = outcome;
  const said = deeds(outcome, show);
  if ("reversed" in outcome) said.push(...effects(outcome, name));
  if (outcome.type === "play" && outcome.lifted) said.push(`took ${show(outcome.lifted)} from the table into hand`);
  const isCutInPassed = outcome.type === "pass" && outcome.answered === "cutIn";
  if (offer?.kind === "drawn" && turn === seat) said.push(`drew another ${rankNoun(offer.rank)}`);
  else if (turn === seat && !offer && outcome.type !== "arrange" && !isCutInPassed) said.push("got another go");
  const next = offer?.kind === "cutIn" && turn !== null ? `; ${name(turn)} may cut in on ${aRank(offer.rank)}` : "";
  const turned = outcome.turnedUp ? `; ${describeTurnUp(outcome.turnedUp, show)}` : "";
  return `${name(seat)} ${list(said, "and")}${next}${turned}.`;
}
