import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Env } from "../env.ts";

type Document = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const DESCRIPTION = `Play the card game Shed (Shithead, Palace) against people and bots.

Sign up with \`POST /v1/players\`, create a game with \`POST /v1/games\`, and send any of its \`legalMoves\` to
\`POST /v1/games/{id}/moves\` until it is finished. Every error is an RFC 9457 problem with a stable \`code\`.

Fields, event types and error codes may be added, so ignore what you do not know. None is removed or renamed.`;

const LICENSE = { name: "MIT", identifier: "MIT" };

export function describeApi(app: OpenAPIHono<Env>): Document {
  const document = app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Shed", version: "1", description: DESCRIPTION, license: LICENSE },
    servers: [{ url: "/", description: "The server that this document came from." }],
    tags: [
      { name: "Players", description: "Accounts, records and ratings." },
      { name: "Games", description: "Creating, finding and joining games." },
      { name: "Play", description: "Reading a game and moving in it." },
      { name: "Rules", description: "The presets and powers." },
      { name: "Service", description: "Readiness." },
    ],
  });
  const token = { type: "http", scheme: "bearer", description: "From `POST /v1/players`." } as const;
  return { ...document, components: { ...document.components, securitySchemes: { token } } };
}
