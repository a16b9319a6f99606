import { index, json, pgTable, primaryKey, timestamp, uuid } from "drizzle-orm/pg-core";

export const INSTANT = { withTimezone: true, precision: 3 } as const;

/** The digests of an `Idempotency-Key` and of its request, and the reply or what it takes to rebuild it. */
export const receipts = pgTable(
  "receipts",
  {
    playerId: uuid("player_id").notNull(),
    key: uuid("key").notNull(),
    request: uuid("request").notNull(),
    reply: json("reply").notNull(),
    createdAt: timestamp("created_at", INSTANT).notNull(),
  },
  (table) => [primaryKey({ columns: [table.playerId, table.key] }), index("receipts_by_age").on(table.createdAt)],
);
