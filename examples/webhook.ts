// Has a player's notices posted to it, checks each one's signature, and prints it.
//   SHED_WEBHOOK_ORIGINS=http://127.0.0.1:9000 npm start      # a server posts to a private address only if told to
//   SHED_TOKEN=shed_... npx tsx examples/webhook.ts
// Behind a public HTTPS address, set WEBHOOK_URL to it.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Shed, verifyWebhook } from "shed-sdk";

const { SHED_URL = "http://127.0.0.1:8787", SHED_TOKEN, PORT = "9000", WEBHOOK_URL } = process.env;
const shed = new Shed({ baseUrl: SHED_URL, token: SHED_TOKEN });

const { url, secret } = await shed.webhook.set(WEBHOOK_URL ?? `http://127.0.0.1:${PORT}`);
let handled = 0;

const server = createServer(async (request, response) => {
  const notice = await verifyWebhook(secret, await text(request).catch(() => ""), request.headers);
  // Notices come in order, but one can come twice.
  if (notice && notice.seq > handled) {
    const about = notice.gameId ? `game ${notice.gameId}` : `tournament ${notice.tournamentId}`;
    console.log(`${notice.seq}. ${notice.text} (${about})`);
    handled = notice.seq;
  }
  response.writeHead(notice ? 204 : 401).end();
});

await once(server.listen(Number(PORT), "127.0.0.1"), "listening");
console.log(`Listening for notices at ${url}`);
