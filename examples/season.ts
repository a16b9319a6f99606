// Runs a season with the organizer's token alone, and prints each result as its webhook brings it.
//   SHED_WEBHOOK_ORIGINS=http://127.0.0.1:9000 npm start
//   SHED_TOKEN=shed_... npx tsx examples/season.ts
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Shed, verifyWebhook } from "shed-sdk";

const { SHED_URL = "http://127.0.0.1:8787", SHED_TOKEN, PORT = "9000", WEBHOOK_URL } = process.env;
const shed = new Shed({ baseUrl: SHED_URL, token: SHED_TOKEN });
const { secret } = await shed.webhook.set(WEBHOOK_URL ?? `http://127.0.0.1:${PORT}`, { types: ["tournament"] });
const { id, inviteCode } = await shed.tournaments.create({ name: "Winter league", roundCount: 3, final: true });
let handled = 0;

const server = createServer(async (request, response) => {
  const notice = await verifyWebhook(secret, await text(request).catch(() => ""), request.headers);
  response.writeHead(notice ? 204 : 401, { Connection: "close" }).end();
  if (notice?.tournamentId !== id || notice.seq <= handled) return;
  handled = notice.seq;
  console.log(notice.text); // Post it to the club's chat here.
  if (notice.gameId) return;
  console.table((await shed.tournaments.read(id)).standings, ["rank", "name", "points"]);
  server.close();
}).listen(Number(PORT), "127.0.0.1");

console.log(`Send out ${SHED_URL}/#/tournaments/${id}/${inviteCode} and press Enter to start`);
await once(process.stdin, "data").finally(() => process.stdin.destroy());
await shed.tournaments.dealRound(id);
