import { z } from "@hono/zod-openapi";
import { CARDS, POWERS, PRESET_NAMES, parseCard, RANKS } from "../../engine/index.ts";
import { RANGES } from "../../engine/rules.ts";

export const CardSchema = z
  .preprocess(
    (value) => (typeof value === "string" && parseCard(value)) || value,
    z.enum(CARDS, { error: "Not a card: write rank then suit, as in 2C, 10H or QD, or JK for a joker" }),
  )
  .openapi("Card", {
    description: "Rank then suit, or `JK`. Requests may also use any case, stray spaces, `T`, `♠♥♦♣` and `joker`.",
    example: "10H",
  });

export const PresetSchema = z.enum(PRESET_NAMES).openapi("PresetName");

const PowerSchema = z.enum(POWERS).openapi("Power");

const ranged = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

const options = {
  decks: ranged(RANGES.decks),
  jokers: ranged(RANGES.jokers).describe("For each deck."),
  handSize: ranged(RANGES.handSize).describe("The hand is refilled to this while the stock lasts."),
  setup: z
    .enum(["choose", "swap"])
    .describe("Whether the face-up cards are chosen from the hand, or dealt and swapped."),
  starter: z.enum(["random", "lowestCard"]),
  burnRun: ranged(RANGES.burnRun).nullable().describe("This many of one rank in a row burn the pile."),
  voluntaryPickup: z.boolean().describe("A player who could play may pick up instead."),
  pickupTakesFaceUp: z.boolean().describe("A player on face-up cards takes one of them with the pile."),
  powersStack: z.boolean().describe("`again`, `skip` and `reverse` act once for each card, and not for each move."),
  ending: z.enum(["firstOut", "lastLeft"]),
  maxMoves: ranged(RANGES.maxMoves).describe("The game ends after this many plays, pickups and flips."),
  powers: z
    .strictObject(Object.fromEntries(RANKS.map((rank) => [rank, z.array(PowerSchema).optional()])))
    .openapi("Powers", {
      description: "By rank. A game leaves out its plain ranks; an override makes one plain with `[]`.",
    }),
};

export const RulesSchema = z.object(options).openapi("Rules");

export const HouseRulesSchema = z
  .strictObject(options)
  .partial()
  .extend({ preset: PresetSchema })
  .openapi("HouseRules", {
    description: "A preset with overrides. `powers` is overridden rank by rank.",
    example: { preset: "classic", powers: { 7: [], 8: ["skip"] } },
  });

export const RuleBookSchema = z
  .object({
    items: z.array(z.object({ name: PresetSchema, description: z.string(), rules: RulesSchema }).openapi("Preset")),
    powers: z.array(z.object({ name: PowerSchema, description: z.string() })).describe("What each power does."),
  })
  .openapi("RuleBook");
