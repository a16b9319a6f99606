import { createInterface } from "node:readline";
import { startGateway } from "../../src/local/gateway.ts";
import { startWorker } from "../../src/local/workerd.ts";
import { openTestDatabase } from "./database.ts";

/** The built Worker in workerd, with its assets, over a fresh database. */
export async function startBuiltWorker(variables = {}) {
  const postgres = await openTestDatabase();
  const queries = [];
  const gateway = await startGateway({
    query(text, params) {
      queries.push(text);
      return postgres.query(text, params);
    },
  });
  const logs = [];
  const worker = await startWorker({
    host: "127.0.0.1",
    port: 0,
    variables: { DATABASE_URL: gateway.url, SHED_RATE_LIMIT: "off", ...variables },
    readLog: (input) => createInterface({ input }).on("line", (line) => logs.push(line)),
  });
  async function close() {
    for (const resource of [worker, gateway, postgres]) await resource.close();
  }
  return { ...worker, postgres, queries, logs, close };
}
