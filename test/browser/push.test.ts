import { afterAll, beforeEach, expect, test } from "vitest";
import { makeBrowserKeys, startReceiver } from "../support/receiver.ts";
import { move, play, startPlay } from "./support/games.ts";
import { rows, setInView } from "./support/shell.ts";
import { eventually, inspectAtBothSizes, useSite } from "./support/site.ts";

let pushService;
const site = useSite(async () => {
  pushService = await startReceiver();
  return { SHED_WEBHOOK_ORIGINS: pushService.origin };
});
afterAll(() => pushService.close());
beforeEach(() => {
  pushService.posts.length = 0;
});

const HANDS = ["3C 3D 3H AC AD AH 5C 5D 9C", "4C 4D 4H KC KD KH 7C 8D QC"];

const { keys, decrypt } = makeBrowserKeys();

/** Runs in the browser, which would subscribe with its maker's push service. The nth subscription is at `base/n`. */
function standInForPush({ base, keys }) {
  const state = () => JSON.parse(localStorage.push ?? '{"count": 0}');
  PushManager.prototype.getSubscription = async () => {
    const { count, key } = state();
    if (!key) return null;
    const json = { endpoint: `${base}/${count}`, keys };
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    const unsubscribe = async () => localStorage.setItem("push", JSON.stringify({ count }));
    return { ...json, options: { applicationServerKey: bytes.buffer }, toJSON: () => json, unsubscribe };
  };
  PushManager.prototype.subscribe = function ({ applicationServerKey: key }) {
    localStorage.push = JSON.stringify({ count: state().count + 1, key });
    return this.getSubscription();
  };
}

const toggle = (page) => page.getByLabel("Notify me on this device");

/** The player's own page with notifications on, and a blank one that keeps their browser open. */
async function turnOn(player) {
  const blank = await site.visit("/icon.svg", { player, serviceWorkers: "allow", permissions: ["notifications"] });
  const base = `${pushService.origin}/${player.id}`;
  await blank.context().addInitScript(standInForPush, { base, keys });
  const page = await blank.context().newPage();
  await page.goto("/#/me");
  await toggle(page).click();
  await eventually(() => page.evaluate(() => caches.match("/push-token").then(Boolean))).toBe(true);
  const pushed = (count = 1) => pushService.postsTo(`${base}/${count}`).map(({ body }) => JSON.parse(decrypt(body)));
  return { blank, page, base, pushed, worker: blank.context().serviceWorkers()[0] };
}

async function deliver({ blank, worker }, notice) {
  const devTools = await blank.context().newCDPSession(blank);
  const registered = new Promise((resolve) => devTools.on("ServiceWorker.workerRegistrationUpdated", resolve));
  await devTools.send("ServiceWorker.enable");
  const [{ registrationId, scopeURL }] = (await registered).registrations;
  // Chromium forgets a notification if the list is read while it is being shown.
  await worker.evaluate(() => {
    self.showing = new Promise((resolve) => {
      registration.showNotification = (...notification) => {
        const done = ServiceWorkerRegistration.prototype.showNotification.apply(registration, notification);
        resolve(done);
        return done;
      };
    });
  });
  const data = JSON.stringify(notice);
  await devTools.send("ServiceWorker.deliverPushMessage", { origin: scopeURL, registrationId, data });
  await worker.evaluate(() => self.showing);
}

const titles = ({ worker }) =>
  worker.evaluate(async () => (await registration.getNotifications()).map(({ title }) => title));

test("with the page closed, a push says whose turn it is, and a tap opens the game", async () => {
  const { id, players, path } = await startPlay(site, ...HANDS);
  const device = await turnOn(players[1]);
  const { page, pushed, worker } = device;
  await eventually(() => toggle(page).isChecked()).toBe(true);
  await inspectAtBothSizes(page, "notifications on");
  expect((await (await page.context().newCDPSession(page)).send("Page.getAppManifest")).errors).toEqual([]);
  await page.close();

  await play(players[0], id, "9C");
  await eventually(pushed).toHaveLength(1);
  await deliver(device, pushed()[0]);
  await eventually(() => titles(device)).toEqual(["Your turn against North"]);

  // Only a real tap may open a window, so this records where one would open.
  const opened = await worker.evaluate(async () => {
    const [notification] = await registration.getNotifications();
    return new Promise((resolve) => {
      clients.openWindow = resolve;
      dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }));
    });
  });
  expect(opened).toBe(path);
});

test("a page in view says that it has seen a notice, and a turn's notification goes when it is taken", async () => {
  const { id, players } = await startPlay(site, ...HANDS);
  const device = await turnOn(players[1]);
  const { page, pushed } = device;
  const said = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => said.push(payload)));
  await page.goto("/#/");
  await page.reload();
  await play(players[0], id, "5C");
  await rows(page, "Your games").getByText("Your turn").waitFor();
  const seq = await players[1].latestNotice();
  await eventually(() => said).toContain(`seen ${seq}`);
  await play(players[1], id, "7C");

  await setInView(page, false);
  await play(players[0], id, "9C");
  await eventually(() => pushed().at(-1)?.seq).toBe(seq + 1);
  await deliver(device, pushed().at(-1));
  await eventually(() => titles(device)).toHaveLength(1);
  await play(players[1], id, "QC");
  await eventually(() => titles(device)).toEqual([]);
});

test("a subscription is mended when the server drops it, the key changes or the browser loses it", async () => {
  const { id, players } = await startPlay(site, ...HANDS);
  const { page, base, pushed, worker } = await turnOn(players[1]);
  async function reloadAndSubscribe(count) {
    const isNew = (response) => response.request().postData()?.includes(`${base}/${count}`);
    await Promise.all([page.waitForResponse(isNew), page.reload()]);
  }
  const setKey = (key) =>
    page.evaluate(
      (key) => localStorage.setItem("push", JSON.stringify({ ...JSON.parse(localStorage.push), key })),
      key,
    );
  await reloadAndSubscribe(1);
  await players[1].push.unsubscribe(`${base}/1`);
  await reloadAndSubscribe(2);
  await setKey("b2xk");
  await reloadAndSubscribe(3);
  await setKey(undefined);
  await reloadAndSubscribe(4);
  await eventually(() => toggle(page).isChecked()).toBe(true);
  await page.close();

  await worker.evaluate(
    (json) =>
      new Promise((waitUntil) => {
        PushManager.prototype.subscribe = async () => json;
        dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
      }),
    { endpoint: `${base}/5`, expirationTime: null, keys },
  );
  await move(players[0], id, { type: "resign" });
  // Those that the browser lost stay on the server until their push service refuses them.
  await eventually(() => [1, 2, 3, 4, 5].map((count) => pushed(count).length)).toEqual([0, 0, 1, 1, 1]);
});
