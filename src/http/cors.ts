import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";

const preflight = cors({ maxAge: 86_400 });

/** Tokens are not cookies, so every origin is safe. Hono's own middleware would build each response twice. */
export const allowAnyOrigin: MiddlewareHandler = async (c, next) => {
  if (c.req.method === "OPTIONS") return preflight(c, next);
  await next();
  c.res.headers.set("Access-Control-Allow-Origin", "*");
  c.res.headers.set("Access-Control-Expose-Headers", "ETag, Location, Retry-After, X-Request-Id");
};
