import { createInterface } from "node:readline";
import { startEdge } from "../../src/local/edge.ts";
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
    variables: { DATABASE_URL: gateway.url, SHED_RATE_LIMIT: "off", ...variables },
    readLog: (input) => createInterface({ input }).on("line", (line) => logs.push(line)),
  });
  const edge = await startEdge("127.0.0.1", 0);
  edge.forwardTo(worker.url);
  async function close() {
    for (const resource of [edge, worker, gateway, postgres]) await resource.close();
  }
  return { ...worker, url: edge.url, postgres, queries, logs, close };
}
