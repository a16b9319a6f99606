import { once } from "node:events";
import type { Server } from "node:net";

/** Returns the port, which the system picks when asked for 0. */
export async function listen(server: Server, host: string, port: number): Promise<number> {
  await once(server.listen(port, host), "listening");
  const address = server.address();
  return address !== null && typeof address === "object" ? address.port : port;
}

export async function shutDown(server: Server & { closeAllConnections?(): void }): Promise<void> {
  const closed = once(server.close(), "close");
  server.closeAllConnections?.();
  await closed;
}
