import { createServer } from "node:http";
import * as oauth from "oauth4webapi";
import { Shed } from "shed-sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listen, shutDown } from "../../src/local/listen.ts";
import { eventually, inspectAtBothSizes, useSite } from "./support/site.ts";
import { button, shown } from "./support/table.ts";

const site = useSite();

const LOOPBACK = { [oauth.allowInsecureRequests]: true };
const client = { client_id: '<img src="x"> Chat bot' };

const framed = "";
const app = createServer((request, response) =>
  response
    .writeHead(200, { "Content-Type": "text/html" })
    .end(request.url === "/frame" ? `<iframe src="${framed}"></iframe>` : "Back"),
);
let appOrigin;
beforeAll(async () => {
  appOrigin = `http://127.0.0.1:${await listen(app, "127.0.0.1", 0)}`;
});
afterAll(() => shutDown(app));

/** An app's side of the flow, all by the library, up to the player's answer. */
async function startFlow(player, changes = {}) {
  const page = await site.visit("/", { player, otherOrigin: appOrigin });
  const issuer = new URL(new URL(page.url()).origin);
  const server = await oauth.processDiscoveryResponse(
    issuer,
    await oauth.discoveryRequest(issuer, { algorithm: "oauth2", ...LOOPBACK }),
  );
  const [verifier, state, redirectUri] = [
    oauth.generateRandomCodeVerifier(),
    oauth.generateRandomState(),
    `${appOrigin}/back`,
  ];
  const query = new URLSearchParams({
    ...client,
    response_type: "code",
    redirect_uri: redirectUri,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    scope: "play",
    state,
    ...changes,
  });
  const address = `${server.authorization_endpoint}?${query}`;
  await page.goto(address);
  async function finish() {
    await page.waitForURL(`${redirectUri}?*`);
    const answer = oauth.validateAuthResponse(server, client, new URL(page.url()), state);
    const reply = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      answer,
      redirectUri,
      verifier,
      LOOPBACK,
    );
    const { access_token: token } = await oauth.processAuthorizationCodeResponse(server, client, reply);
    return new Shed({ baseUrl: issuer.origin, token });
  }
  const revoke = async ({ token }) =>
    oauth.processRevocationResponse(await oauth.revocationRequest(server, client, oauth.None(), token, LOOPBACK));
  return { page, address, finish, revoke, home: issuer.origin };
}

test("a newcomer signs in to an app, which may play and no more, and sees it among their apps", async () => {
  const { page, finish, revoke, home } = await startFlow(undefined);
  await shown(page, `a program on the device (${new URL(appOrigin).host})`);
  await shown(page, "play and resign games");
  await inspectAtBothSizes(page, "consent for a newcomer");
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Allow").click();
  const lent = await finish();
  expect((await lent.createGame()).seats[0].name).toBe("Ada");
  await expect(lent.deleteMe()).rejects.toMatchObject({ code: "insufficient_scope" });

  await page.goto(`${home}/#/devices`);
  const listed = page.getByRole("list", { name: "Apps" }).getByRole("listitem");
  expect(await listed.innerText()).toMatch(/Chat bot.*Given to a program.*resign games.*last used/s);
  expect(await page.getByRole("list", { name: "Devices" }).getByRole("listitem").count()).toBe(1);
  await inspectAtBothSizes(page, "apps");
  await revoke(lent);
  await expect(lent.me()).rejects.toMatchObject({ code: "unauthenticated" });
});

test("a player who refuses gives the app nothing, and the page cannot be framed", async () => {
  const player = await site.signUp("North");
  const { page, address, finish } = await startFlow(player, { scope: "read organize" });
  await shown(page, "North");
  await inspectAtBothSizes(page, "consent");
  const policy = (await page.request.get(address, { headers: { Accept: "text/html" } })).headers()[
    "content-security-policy"
  ];
  expect(policy).toContain("frame-ancestors 'none'");
  await button(page, "Refuse").click();
  await expect(finish()).rejects.toMatchObject({ error: "access_denied" });
  expect(await player.tokens.list()).toHaveLength(1);
});

test.each([{ redirect_uri: "javascript:document.write(1)" }, { scope: "account" }])(
  "a request with %j leads nowhere",
  async (flaw) => {
    const { page, home } = await startFlow(await site.signUp("North"), flaw);
    await shown(page, "made a faulty request");
    expect([new URL(page.url()).origin, await page.getByRole("main").getByRole("button").count()]).toEqual([home, 0]);
  },
);

test("the devices page makes a code for an app, stops showing what is spent or ended, and tells namesakes apart", async () => {
  const player = await site.signUp("North", { label: "Chrome on Linux" });
  const page = await site.visit("/#/devices", { player });
  const stranger = () => new Shed({ baseUrl: new URL(page.url()).origin });
  async function end(name) {
    await button(page, `End ${name}`).click();
    await button(page, "Yes, end it").click();
  }

  await button(page, "Link another device").click();
  const address = await page.getByRole("textbox", { name: "Device link" }).inputValue();
  await stranger().signIn(address.split("/").at(-1), { label: "Chrome on Linux" });
  await shown(page, "A device has been linked");
  expect(await page.getByText("runs out in").count()).toBe(0);
  await shown(page, "Chrome on Linux (2)");

  await button(page, "Make a recovery link").click();
  await shown(page, "Save it now");
  await end("Recovery link");
  await eventually(() => page.getByText("Save it now").count()).toBe(0);

  await page.getByLabel("What a new app may do").selectOption("Only watch");
  await button(page, "Make a code for an app").click();
  const code = await page.getByLabel("Code for the app").inputValue();
  await inspectAtBothSizes(page, "a code for an app");
  const bot = stranger();
  expect((await bot.signIn(code, { label: "Scoreboard" })).scopes).toEqual(["read"]);
  await shown(page, "An app has been let in");
  await end("Scoreboard");
  await eventually(() => page.getByRole("list", { name: "Apps" }).count()).toBe(0);
  await expect(bot.me()).rejects.toMatchObject({ code: "unauthenticated" });
});
