import type { MiddlewareHandler } from "hono";
import { missingToken } from "../../model/problem.ts";
import type { Scope } from "../../model/scopes.ts";
import { sha256 } from "../../model/secrets.ts";
import { Caller } from "../caller.ts";
import type { Call, HonoEnv } from "./env.ts";
import { addressOf } from "./env.ts";

/** The scope that a route needs. With `optional`, a token is not needed, but one that is sent must be good. */
export type Access = "anyone" | "optional" | Scope;

export const bearerOf = (c: Call): string | undefined =>
  /^bearer\s+(\S+)$/i.exec(c.req.header("Authorization")?.trim() ?? "")?.[1];

/** Reads the token and applies the rate limit, with no query. */
export const admit =
  (access: Access): MiddlewareHandler<HonoEnv> =>
  async (c, next) => {
    const token = bearerOf(c);
    const needsToken = access === "optional" ? c.req.header("Authorization")?.trim() : access !== "anyone";
    if (needsToken && !token) throw missingToken();
    // A route that never checks the token must not let an invented one stand in for the address.
    const caller = new Caller(c.env, addressOf(c), token && access !== "anyone" ? await sha256(token) : null);
    c.set("caller", caller);
    await caller.admit();
    await next();
  };
