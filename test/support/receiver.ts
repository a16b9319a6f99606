import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { createServer } from "node:http";
import { Webhook } from "standardwebhooks";
import { expect } from "vitest";
import { listen, shutDown } from "../../src/local/listen.ts";

/** A server on loopback that keeps what is posted to it. `answer` gives each request's status, or that and headers, and may take its time. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const post = { path: request.url, headers: request.headers, body: Buffer.concat(await request.toArray()) };
    receiver.posts.push(post);
    const [status, headers] = [await receiver.answer(post)].flat();
    response.writeHead(status, { Location: "/elsewhere", ...headers }).end("For the receiver's eyes only");
  });
  const port = await listen(server, "127.0.0.1", 0);
  const receiver = {
    port,
    origin: `http://127.0.0.1:${port}`,
    posts: [],
    answer: (_post) => 200,
    postsTo: (url) => receiver.posts.filter(({ path }) => receiver.origin + path === url),
    /** Gives a player a webhook here. `received()` is the notices posted to it, each with its signature checked. */
    async hook(player) {
      const url = `${receiver.origin}/hooks/${player.id}`;
      const { secret } = await player.ok("PUT", "/v1/me/webhook", { url });
      const received = () =>
        receiver.postsTo(url).map(({ body, headers }) => new Webhook(secret).verify(body, headers));
      return { url, secret, received };
    },
    /** Acts as a browser and its push service. `received()` is the notices pushed to it, decrypted. */
    async subscribe(player) {
      const { publicKey } = await player.ok("GET", "/v1/push-key");
      const browser = makeBrowserKeys();
      const json = {
        endpoint: `${receiver.origin}/push/${crypto.randomUUID()}`,
        expirationTime: null,
        keys: browser.keys,
      };
      await player.ok("POST", "/v1/me/push-subscriptions", json);
      const received = () =>
        receiver.postsTo(json.endpoint).map(({ headers, body }) => {
          expectVapid(headers.authorization, publicKey, receiver.origin);
          expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: expect.stringMatching(/^\d+$/) });
          return JSON.parse(browser.decrypt(body));
        });
      return { json, received };
    },
    close: () => shutDown(server),
  };
  return receiver;
}

/** RFC 8292. */
function expectVapid(authorization, publicKey, audience) {
  const [, header, claims, signature, key] = /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/.exec(authorization);
  expect(key).toBe(publicKey);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const signer = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${header}.${claims}`);
  expect(
    verify("sha256", signed, { key: signer, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url")),
  ).toBe(true);
  const { aud, exp, sub } = JSON.parse(Buffer.from(claims, "base64url"));
  expect([aud, sub]).toEqual([audience, expect.stringMatching(/^(https:\/\/|mailto:)/)]);
  expect(exp - Date.now() / 1000).toBeLessThan(86_400);
}

/** RFC 8291, with Node's own primitives and none of the sender's code. */
export function makeBrowserKeys() {
  const pair = createECDH("prime256v1");
  const publicKey = pair.generateKeys();
  const auth = randomBytes(16);
  const derive = (secret, salt, info, length) => Buffer.from(hkdfSync("sha256", secret, salt, info, length));
  function decrypt(body) {
    expect(body.length).toBeLessThanOrEqual(4096);
    const [salt, senderKey, record] = [
      body.subarray(0, 16),
      body.subarray(21, 21 + body[20]),
      body.subarray(21 + body[20]),
    ];
    const secret = derive(
      pair.computeSecret(senderKey),
      auth,
      Buffer.concat([Buffer.from("WebPush: info\0"), publicKey, senderKey]),
      32,
    );
    const key = derive(secret, salt, "Content-Encoding: aes128gcm\0", 16);
    const cipher = createDecipheriv("aes-128-gcm", key, derive(secret, salt, "Content-Encoding: nonce\0", 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2)).toString();
  }
  return { keys: { p256dh: publicKey.toString("base64url"), auth: auth.toString("base64url") }, decrypt };
}
