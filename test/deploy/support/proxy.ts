import { createServer, request } from "node:http";
import { connect } from "node:net";
import { listen, shutDown } from "../../../src/local/listen.ts";

/**
 * A proxy with faults. `onRequest` may change a request or answer it itself, and `onReply` may change a reply's headers.
 * `sockets` is `pass`, `refuse`, or `mute` to open them and then pass nothing on.
 */
export async function startProxy(target, { onRequest = () => {}, onReply = () => {}, sockets = "pass" }) {
  const { hostname, port } = new URL(target);
  // Clients go by the server's Keep-Alive header, so the proxy must not close an idle connection sooner.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    onRequest(incoming, outgoing);
    if (outgoing.headersSent) return;
    const { method, url: path, headers } = incoming;
    const upstream = request({ hostname, port, method, path, headers }, (reply) => {
      onReply(reply.headers);
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  server.on("upgrade", ({ url, headers }, client) => {
    if (sockets === "refuse") return void client.end("HTTP/1.1 400 Bad Request\r\n\r\n");
    const upstream = connect(port, hostname);
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.on("end", () => client.destroy()).on("close", () => upstream.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    upstream.write([`GET ${url} HTTP/1.1`, ...lines, "\r\n"].join("\r\n"));
    client.pipe(upstream);
    if (sockets === "mute") upstream.once("data", (handshake) => client.write(handshake));
    else upstream.pipe(client);
  });
  return { url: `http://127.0.0.1:${await listen(server, "127.0.0.1", 0)}`, close: () => shutDown(server) };
}
