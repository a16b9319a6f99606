// The least that a cold start can cost on this stack: Hono, Zod, Drizzle and Neon, with one route that makes one query.
import { createRoute, OpenAPIHono, z } from "@hono/zod-openapi";
import { neon, neonConfig } from "@neondatabase/serverless";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/neon-http";

neonConfig.fetchEndpoint = (host, port) => `http://${host}:${port}/sql`;

const content = { "application/json": { schema: z.object({ version: z.int() }) } };

export default new OpenAPIHono<{ Bindings: { DATABASE_URL: string } }>().openapi(
  createRoute({
    method: "post",
    path: "/v1/moves",
    request: { body: { required: true, content } },
    responses: { 200: { description: "The version.", content } },
  }),
  async (c) => {
    const { version } = c.req.valid("json");
    await drizzle(neon(c.env.DATABASE_URL)).execute(sql`select ${version}::int`);
    return c.json({ version }, 200);
  },
);
