import { vi } from "vitest";
import WebSocket from "ws";
import { RESIGN, seatAll } from "./client.ts";

export const noticesOf = async (player) => (await player.ok("GET", "/v1/me/notices?limit=1000")).items;

export const seqsOf = (notices) => notices.map(({ seq }) => seq);

/** Gives `player` two notices, `turn` and `finished`, and `other` none. */
export async function notifyTwice(player, other) {
  const game = await seatAll([player, other]);
  await other.move(game, RESIGN);
  return game;
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** A player's WebSocket, or the status that refused it. */
export function openStream(url, { token }, after = 0, options = {}) {
  const { headers = { Authorization: `Bearer ${token}` }, protocols = [], notices = [] } = options;
  const socket = new WebSocket(`${url}/v1/me/stream?after=${after}`, protocols, { headers });
  const closed = new Promise((resolve) => socket.on("close", resolve));
  const stream = { status: 101, socket, notices, pongs: 0, closed };
  socket.on("message", (data) => (`${data}` === "pong" ? stream.pongs++ : stream.notices.push(JSON.parse(data))));
  return new Promise((resolve, reject) => {
    socket.on("open", () => resolve(stream)).on("error", reject);
    socket.on("unexpected-response", (_request, response) => resolve({ status: response.resume().statusCode }));
  });
}
