import { describe, expect, test } from "vitest";
import { networkOf } from "../../src/http/rate-limits.ts";
import { makeClient, RESIGN } from "../support/client.ts";
import { useService } from "../support/service.ts";

const service = useService();

describe("health", () => {
  const health = async () => {
    const { status, body } = await service.nobody.get("/health");
    expect(service.logs.at(-1).cause).toBe(body.detail);
    return `${status} ${body.detail ?? body.status}`;
  };

  test("is ok when the database is migrated", async () => expect(await health()).toBe("200 ok"));

  test("names a missing or malformed secret, without quoting it", async () => {
    service.env = {};
    expect(await health()).toMatch(/^503 The DATABASE_URL secret is not set/);
    service.env = { DATABASE_URL: "hunter2" };
    expect(await health()).toMatch(/^503 The DATABASE_URL secret is not a postgres(?!.*hunter2)/);
  });

  test.each([
    [
      "update drizzle.__drizzle_migrations set created_at = created_at - 1",
      "update drizzle.__drizzle_migrations set created_at = created_at + 1",
    ],
    ["alter schema drizzle rename to gone", "alter schema gone rename to drizzle"],
  ])("names an unmigrated database after: %s", async (change, undo) => {
    await service.sql(change);
    expect(await health()).toMatch(/^503 The database is not migrated/);
    await service.sql(undo);
  });
});

describe("a fault", () => {
  test.each([
    ["no answer", {}, "503 unavailable"],
    ["a shutdown", { severity: "FATAL", code: "57P01" }, "503 unavailable"],
    ["bad data", { severity: "ERROR", code: "22P02" }, "500 internal_error"],
  ])("such as %s is reported and logged without the query's cards", async (_name, fields, outcome) => {
    const ada = await service.signUp();
    const game = await ada.create();
    service.beforeNextWrite(() => {
      throw Object.assign(new Error(`failed on "${game.hand[0]}"`), fields);
    });
    const { status, body } = await ada.tryMove(game);
    expect(`${status} ${body.code}`).toBe(outcome);
    expect(service.logs.at(-1)).toMatchObject({ requestId: body.requestId, status, cause: expect.any(String) });
    expect(JSON.stringify([body, service.logs])).not.toMatch(/"(10|[2-9JQKA])[CDHS]\\*"/);
    expect(await ada.read(game)).toEqual(game);
  });

  test("such as a game from a later version is not misread", async () => {
    const ada = await service.signUp();
    const game = await ada.create();
    await service.sql("update games set state = jsonb_set(state::jsonb, '{format}', '999')::json");
    expect((await ada.tryMove(game)).body.detail).toContain("stored in format 999");
  });
});

test("the log has one line a request, and nothing that a client sent", async () => {
  const [ada, ben] = [await service.signUp("Lovelace"), await service.signUp()];
  const game = await ada.create({ opponents: ["human"] });
  await ben.join(game);
  await ben.get(`/v1/games/${game.inviteCode}?inviteCode=${game.inviteCode}`);
  await ben.get(`/${ben.token}`);
  expect(service.logs.map(({ route, status }) => `${route} ${status}`).slice(2)).toEqual([
    "/v1/games 201",
    "/v1/games/:id/join 200",
    "/v1/games/:id 400",
    "undefined 404",
  ]);
  expect(JSON.stringify(service.logs)).not.toMatch(
    new RegExp([ada.token, ben.token, game.inviteCode, "Lovelace"].join("|")),
  );
});

describe("a rate limit", () => {
  function allow(name, most) {
    const counts = new Map();
    service.env[name] = {
      limit: async ({ key }) => ({ success: counts.set(key, (counts.get(key) ?? 0) + 1).get(key) <= most }),
    };
  }
  const from = (address) => ({ "CF-Connecting-IP": address });
  const statuses = async (...requests) => {
    const replies = [];
    for (const send of requests) replies.push((await send()).status);
    return replies;
  };

  test("counts sign-ups and new tokens by address", async () => {
    const ada = await service.signUp();
    allow("SIGNUP_LIMIT", 1);
    const signUp = (address) => () => service.nobody.post("/v1/players", { name: "Ada" }, from(address));
    const renew = () => ada.post("/v1/me/token", undefined, from("192.0.2.1"));
    expect(await statuses(signUp("192.0.2.1"), signUp("192.0.2.1"), renew, signUp("192.0.2.2"))).toEqual([
      201, 429, 429, 201,
    ]);
  });

  test("counts anonymous reads and invented tokens by address", async () => {
    allow("ANONYMOUS_LIMIT", 2);
    const invented = (path) => () => makeClient(service.send, crypto.randomUUID()).get(path);
    const read = () => service.nobody.get("/v1/lobby");
    expect(await statuses(read, invented("/v1/me"), read, invented("/v1/lobby"), invented("/v1/me"))).toEqual([
      200, 401, 429, 429, 429,
    ]);
  });

  test("counts the rest by player, before any query, unless it is turned off", async () => {
    const [ada, ben] = await service.players(2);
    allow("PLAYER_LIMIT", 1);
    expect(
      await statuses(
        () => ada.get("/v1/me"),
        () => ben.get("/v1/me"),
      ),
    ).toEqual([200, 200]);
    expect(await service.countQueries(async () => expect((await ada.get("/v1/me")).status).toBe(429))).toBe(0);
    service.env.SHED_RATE_LIMIT = "off";
    expect((await ada.get("/v1/me")).status).toBe(200);
  });

  test("is tighter for hints and expert, and its refusal changes nothing", async () => {
    const ada = await service.signUp();
    const [expert, normal] = [await ada.create({ opponents: ["expert"] }), await ada.create()];
    allow("COSTLY_LIMIT", 1);
    const hint = () => ada.get(`/v1/games/${normal.id}/hint`);
    const again = () => ada.post("/v1/games", { opponents: ["expert"] });
    expect(
      await statuses(
        hint,
        hint,
        again,
        () => ada.tryMove(expert),
        () => ada.tryMove(normal, RESIGN),
      ),
    ).toEqual([200, 429, 429, 429, 200]);
    expect(await ada.read(expert)).toEqual(expert);
  });

  test("takes an IPv6 network for one address", () => {
    expect(["2001:db8::1", "2001:db8:0:0:5:6:7:8", "2001:db8:0:1::"].map(networkOf)).toEqual([
      "2001:db8:0:0",
      "2001:db8:0:0",
      "2001:db8:0:1",
    ]);
  });
});
