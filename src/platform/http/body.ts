import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { bodyLimit } from "hono/body-limit";
import { MAX_BODY_BYTES } from "../../model/limits.ts";
import { invalidRequest, Problem } from "../../model/problem.ts";
import type { Call } from "./env.ts";

const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new Problem("body_too_large", `The body is over ${MAX_BODY_BYTES} bytes: send less`);
  },
});

const badBody = (detail: string): Problem => invalidRequest([{ path: [], detail }]);

/** UTF-8, or with a byte-order mark the UTF-16 that Windows tools save. */
function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    throw badBody("The body is not valid UTF-8: save or send it as UTF-8");
  }
}

// Zod passes over this key in silence, and unknown fields must be named.
function refuseProto(key: string, value: unknown): unknown {
  if (key === "__proto__") throw invalidRequest([{ path: [key], detail: "Unknown field" }]);
  return value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, /__proto__|\\u/.test(text) ? refuseProto : undefined);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw badBody(
      `The body is not valid JSON: ${error instanceof SyntaxError ? error.message : "it nests too deeply"}`,
    );
  }
}

/** The body of a form, whose every character is ASCII. */
export async function readText(c: Call): Promise<string> {
  await limitBody(c, async () => {});
  return c.req.text();
}

/** Reads JSON, whatever content type was declared. No body at all counts as `{}`, and so does `null`. */
export async function readJson(c: Call): Promise<unknown> {
  await limitBody(c, async () => {});
  return parseJson(decode(new Uint8Array(await c.req.arrayBuffer())).trim() || "{}") ?? {};
}
