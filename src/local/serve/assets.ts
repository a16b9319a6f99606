import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

/** Sends the file that a request names, or calls `otherwise`. */
export type Assets = (request: IncomingMessage, response: ServerResponse, otherwise: () => void) => void;

/** `_headers` is Cloudflare's format: a path, which may end in `*`, and under it the headers to set or, with `!`, drop. */
function applyRules(lines: readonly string[], path: string, response: ServerResponse): void {
  let applies = false;
  for (const line of lines) {
    if (line.startsWith("/")) applies = line.endsWith("*") ? path.startsWith(line.slice(0, -1)) : path === line;
    const [, drop, name, value = ""] = /^\s+(! )?([\w-]+)(?:: (.*))?$/.exec(line) ?? [];
    if (!applies || !name) continue;
    if (drop) response.removeHeader(name);
    else response.setHeader(name, value);
  }
}

/** Serves a folder as Cloudflare serves a Worker's assets: `/docs` is `docs.html`, and a browser checks for changes. */
export function serveAssets(folder: string): Assets {
  const rules = readFileSync(join(folder, "_headers"), "utf8").split(/\r?\n/);
  const send = sirv(folder, {
    etag: true,
    setHeaders(response, path) {
      response.setHeader("Cache-Control", "public, max-age=0, must-revalidate");
      applyRules(rules, path, response);
    },
  });
  return (request, response, otherwise) => {
    const isRead = request.method === "GET" || request.method === "HEAD";
    if (isRead && !/^\/(v1\/|_headers)/.test(request.url ?? "")) send(request, response, otherwise);
    else otherwise();
  };
}
