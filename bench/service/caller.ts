import { randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import type { Credentials, Game, Move, MoveResult, NewGame } from "shed-sdk";
import { type Player, timed } from "./load.ts";

// Plain node:http, because `fetch` would take a good share of the CPU that is being measured.
const agent = new Agent({ keepAlive: true, timeout: 2000 });

export function call<Reply>(url: string, headers: Record<string, string> = {}, body?: unknown): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const sent = request(url, {
      agent,
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...headers },
    });
    sent.on("error", reject).on("response", (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => {
        text += chunk;
      });
      response.on("end", () =>
        (response.statusCode ?? 500) < 300 ? resolve(JSON.parse(text)) : reject(new Error(text)),
      );
    });
    sent.end(JSON.stringify(body));
  });
}

export interface Caller extends Credentials {
  get<Reply>(path: string): Promise<Reply>;
  post<Reply>(path: string, body: unknown): Promise<Reply>;
  move(game: Game, move?: Move): Promise<MoveResult>;
}

/** Sends an idempotency key with each write, as the SDK does, unless told not to. */
export function callerAt(url: string, credentials: Credentials, keyed = true): Caller {
  const auth = { Authorization: `Bearer ${credentials.token}` };
  const post = <Reply>(path: string, body: unknown): Promise<Reply> =>
    call(url + path, keyed ? { ...auth, "Idempotency-Key": randomUUID() } : auth, body);
  return {
    ...credentials,
    post,
    get: (path) => call(url + path, auth),
    move: ({ id, version, legalMoves }, move = legalMoves[0]) => post(`/v1/games/${id}/moves`, { version, move }),
  };
}

export const signUp = async (url: string, keyed = true): Promise<Caller> =>
  callerAt(url, await call(`${url}/v1/players`, {}, { name: "Benchmark" }), keyed);

/** Plays its first listed move, game after game. `measure` times the moves, and not the creation of games. */
export function soloPlayer(caller: Caller, options: NewGame = {}, measure = timed): Player {
  let game: Game | undefined;
  return async () => {
    const before = game && game.status !== "finished" ? game : await caller.post<Game>("/v1/games", options);
    const ms = await measure(async () => {
      game = (await caller.move(before)).game;
    });
    return { ms, moves: (game?.version ?? 0) - before.version };
  };
}

export async function playGame(caller: Caller, options: NewGame = {}): Promise<Game> {
  let game = await caller.post<Game>("/v1/games", options);
  while (game.status !== "finished") game = (await caller.move(game)).game;
  return game;
}
