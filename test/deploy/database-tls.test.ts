import { execFileSync } from "node:child_process";
import { chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startScratchPostgres } from "../../scripts/scratch-postgres.ts";
import { openServerPostgres } from "../../src/local/database/server.ts";
import { launch, SHED } from "../support/cli.ts";

let server;
let certificate;
/** With the parameters that Neon's strings have. */
let url;

beforeAll(async () => {
  server = await startScratchPostgres(["fsync=off"]);
  const postgres = await openServerPostgres(server.url);
  const [[folder]] = (await postgres.query("show data_directory", [])).rows;
  for (const change of ["role shed password 'hunter2'", "system set ssl = on"])
    await postgres.query(`alter ${change}`, []);
  await postgres.close();
  const request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -keyout server.key -out server.crt";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
  const { uid, gid } = statSync(folder);
  chownSync(join(folder, "server.key"), uid, gid);
  writeFileSync(join(folder, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
  server.crash();
  server.start();
  certificate = join(folder, "server.crt");
  url = `postgresql://shed:hunter2@localhost:${new URL(server.url).port}/postgres?sslmode=require&channel_binding=require`;
});
afterAll(() => server.remove());

const migrate = (env) => launch([...SHED, "migrate"], { env: { DATABASE_URL: url, ...env } }).ended;

test("a string like Neon's gives no warning, and its server's certificate is checked", async () => {
  expect(await migrate({ NODE_EXTRA_CA_CERTS: certificate })).toMatchObject({ code: 0, stderr: "" });
  expect(await migrate()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^shed: .*self-signed certificate.*\n$/),
  });
});

test("its password is bound to the channel, and a wrong one is named", async ({ onTestFinished }) => {
  const login = vi.spyOn(pg.Connection.prototype, "sendSASLInitialResponseMessage");
  onTestFinished(() => login.mockRestore());
  const trusting = `${url}&sslrootcert=${certificate}`;
  await (await openServerPostgres(trusting)).close();
  expect(login.mock.calls[0][0]).toBe("SCRAM-SHA-256-PLUS");
  await expect(openServerPostgres(trusting.replace("hunter2", "wrong"))).rejects.toThrow(/password.*Copy the/);
});
