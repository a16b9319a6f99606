import { boolean, index, json, pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { INSTANT } from "../platform/tables.ts";
import { INVITATION_POLICIES } from "./players.sql.ts";

export const players = pgTable("players", {
  id: uuid("id").primaryKey(),
  name: text("name").notNull(),
  createdAt: timestamp("created_at", INSTANT).notNull(),
  deleted: boolean("deleted").notNull().default(false),
  banned: boolean("banned").notNull().default(false),
  program: boolean("program").notNull().default(false),
  /** Who may invite this player. */
  invitations: text("invitations", { enum: INVITATION_POLICIES }).notNull().default("anyone"),
  /** When the latest holiday ends, or ended. A game's deadline is worked out from it. */
  awayUntil: timestamp("away_until", INSTANT),
  /** When each day that counts against the allowance for holidays begins, in milliseconds since 1970. */
  awayDays: json("away_days").$type<number[]>(),
});

export const tokens = pgTable(
  "tokens",
  {
    /** The token's SHA-256. */
    hash: text("hash").primaryKey(),
    id: uuid("id").notNull().defaultRandom(),
    playerId: uuid("player_id")
      .notNull()
      .references(() => players.id),
    label: text("label"),
    createdAt: timestamp("created_at", INSTANT).notNull(),
  },
  (table) => [index("tokens_by_player").on(table.playerId)],
);

export const linkCodes = pgTable(
  "link_codes",
  {
    /** The code's SHA-256. */
    hash: text("hash").primaryKey(),
    playerId: uuid("player_id")
      .notNull()
      .references(() => players.id),
    /** Of the token that made it. The code is no good once that has been ended or replaced. */
    tokenHash: text("token_hash").notNull(),
    expiresAt: timestamp("expires_at", INSTANT).notNull(),
  },
  (table) => [index("link_codes_by_player").on(table.playerId)],
);
