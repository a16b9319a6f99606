import { createServer, request } from "node:http";
import { listen, shutDown } from "../../src/local/listen.ts";

/** Passes each request on, and cuts the connection in place of the reply whenever `drops` says so. */
export async function startLossyProxy(target, drops) {
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const upstream = request(
      target + incoming.url,
      { method: incoming.method, headers: incoming.headers, agent: false },
      (reply) => {
        if (drops(incoming)) reply.resume().on("end", () => outgoing.destroy());
        else reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
      },
    );
    upstream.on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.destroy());
    incoming.pipe(upstream);
  });
  return { url: `http://127.0.0.1:${await listen(server, "127.0.0.1", 0)}`, close: () => shutDown(server) };
}
