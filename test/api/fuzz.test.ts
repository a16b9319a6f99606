import fc from "fast-check";
import { expect, test } from "vitest";
import { startPlay } from "../support/client.ts";
import { operations } from "../support/contract.ts";
import { requestsTo } from "../support/requests.ts";
import { useService } from "../support/service.ts";

const service = useService();

/** Games at every stage, for requests to name. */
async function setScene() {
  const [caller, other] = await service.players(2);
  const finished = await caller.move(await caller.create(), { type: "resign" });
  const games = [
    finished,
    await caller.create({ rules: "shedio" }),
    await caller.create({ opponents: ["human"] }),
    await startPlay([caller, other]),
    await other.create({ opponents: ["human"], visibility: "public" }),
  ];
  return { caller, games };
}

test.each(operations)(
  "$method $path answers any request as documented, and a refusal changes nothing",
  async (operation) => {
    const takesInput = operation.requestBody || operation.parameters?.length;
    let scene = await setScene();
    let stored = await service.snapshot();
    const statuses = new Set();
    await fc.assert(
      fc.asyncProperty(requestsTo(operation), async (request) => {
        const { caller, games } = scene;
        const game = games[request.game % games.length];
        const id = request.id ?? (operation.path.startsWith("/v1/players") ? caller.id : game.id);
        const body = request.useLegalMove ? { version: game.version, move: game.legalMoves[0] } : request.body;
        const path = operation.path.replace("{id}", id) + request.query;
        // The client checks each reply against the document.
        const { status } = await caller.request(operation.method, path, body, request.headers);
        statuses.add(status);
        expect(status).toBeLessThan(500);
        if (status >= 400 || operation.method === "GET") expect(await service.snapshot()).toBe(stored);
        else {
          // A new token or a deletion ends the caller.
          if (["replaceToken", "deleteMe"].includes(operation.operationId)) scene = await setScene();
          stored = await service.snapshot();
        }
      }),
      { seed: 7, numRuns: takesInput ? (operation.requestBody ? 250 : 100) : 5, endOnFailure: true },
    );
    expect(Math.min(...statuses)).toBeLessThan(300);
    if (takesInput) expect(Math.max(...statuses)).toBeGreaterThanOrEqual(400);
  },
);
