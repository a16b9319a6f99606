// The least that a move can cost on this stack: one read and one guarded write, with no checks and no game.
import { and, eq } from "drizzle-orm";
import { integer, json, pgTable, uuid } from "drizzle-orm/pg-core";
import { Hono } from "hono";
import { connect } from "../../src/db/client.ts";

const bare = pgTable("bare", {
  id: uuid("id").primaryKey(),
  version: integer("version").notNull(),
  state: json("state"),
});

export default new Hono<{ Bindings: { DATABASE_URL: string } }>().post("/v1/:id", async (c) => {
  const db = connect(c.env.DATABASE_URL);
  const id = c.req.param("id");
  await c.req.json();
  const [row] = (await db?.select().from(bare).where(eq(bare.id, id))) ?? [];
  if (!db || !row) return c.notFound();
  const [saved] = await db
    .update(bare)
    .set({ version: row.version + 1, state: row.state })
    .where(and(eq(bare.id, id), eq(bare.version, row.version)))
    .returning({ version: bare.version });
  return saved ? c.json({ ...saved, state: row.state }) : c.json({}, 409);
});
