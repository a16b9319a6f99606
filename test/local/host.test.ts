import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { listen, shutDown } from "../../src/local/listen.ts";
import { keptPushKey } from "../../src/local/push-key.ts";
import { startEdge } from "../../src/local/serve/edge.ts";
import { startWorker } from "../../src/local/workerd/workerd.ts";
import { scratchFolder } from "../support/cli.ts";

let edge;
let worker;
beforeAll(async () => {
  edge = await startEdge("127.0.0.1", 0);
  worker = await startWorker({
    script: resolve("test/local/probe-worker.js"),
    variables: {},
    deployment: { durable_objects: { bindings: [{ name: "ECHO", class_name: "Echo" }] } },
  });
  edge.forwardTo(worker.url);
});
afterAll(() => edge.close().then(worker.close));

const HANDSHAKE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": btoa("0123456789abcdef"),
  "Sec-WebSocket-Protocol": "shed, token",
};

test("a WebSocket reaches a Durable Object with its subprotocol, and the object sees a client vanish", async () => {
  const [response, vanishing] = await once(request(`${edge.url}/v1/echo`, { headers: HANDSHAKE }).end(), "upgrade");
  expect(response.headers["sec-websocket-protocol"]).toBe("shed");
  const webSocket = new WebSocket(`${edge.url}/v1/echo`, "shed");
  await once(webSocket, "open");
  async function echo() {
    webSocket.send("é");
    return JSON.parse((await once(webSocket, "message"))[0]);
  }
  expect(await echo()).toEqual({ text: "é", sum: 2, open: 2 });
  vanishing.destroy();
  await vi.waitFor(async () => expect((await echo()).open).toBe(1), { timeout: 20_000 });
});

test.each([
  ["a WebSocket that the Worker refuses", "GET", HANDSHAKE, ""],
  ["an offer of HTTP/2", "POST", { Connection: "Upgrade, HTTP2-Settings", Upgrade: "h2c" }, "a body"],
])("%s gets the Worker's ordinary reply", async (_name, method, headers, body) => {
  const [response] = await once(request(`${edge.url}/v1/other`, { method, headers }).end(body), "response");
  expect([response.statusCode, (await response.toArray()).join("")]).toEqual([418, body]);
});

test("PUBLIC_NETWORK refuses this machine, by address and by name", async () => {
  const listener = createServer((_request, response) => response.end());
  const port = await listen(listener, "127.0.0.1", 0);
  onTestFinished(() => shutDown(listener));
  for (const host of ["127.0.0.1", "localhost"]) {
    const reply = await fetch(`${edge.url}/v1/reach?url=http://${host}:${port}/`);
    expect(await reply.json()).toEqual({ global: true, public: false });
  }
});

test("the Web Push key is made once, for its owner's eyes, and a damaged one is not replaced", async () => {
  const folder = join(scratchFolder(), "new");
  const [key, ...others] = await Promise.all([keptPushKey(folder), keptPushKey(folder), keptPushKey(folder)]);
  expect([...others, await keptPushKey(folder)]).toEqual([key, key, key]);
  await crypto.subtle.importKey("jwk", JSON.parse(key), { name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]);
  expect(statSync(join(folder, "push-key.json")).mode & 0o777).toBe(0o600);
  writeFileSync(join(folder, "push-key.json"), key.slice(0, 50));
  await expect(keptPushKey(folder)).rejects.toThrow(/push-key.json is not a P-256 private key/);
});
