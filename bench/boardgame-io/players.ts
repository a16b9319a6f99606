import { randomUUID } from "node:crypto";
import { Client } from "boardgame.io/client";
import { SocketIO } from "boardgame.io/multiplayer";
import { type Player as BenchPlayer, drive, timed } from "../service/load.ts";
import { cardsInUse, isPlayable, Shed, type Table } from "./game.ts";

type Seat = ReturnType<typeof Client<Table>>;

const [, , port, concurrency] = process.argv;

/** Resolves once the client has seen this state. */
function reach(seat: Seat, stateId: number): Promise<void> {
  const isThere = (): boolean => (seat.getState()?._stateID ?? -1) >= stateId;
  if (isThere()) return Promise.resolve();
  return new Promise((resolve) => {
    const stop = seat.subscribe(() => {
      if (!isThere()) return;
      resolve();
      stop();
    });
  });
}

async function sit(matchID: string, playerID: string): Promise<Seat> {
  const socketOpts = { transports: ["websocket"], forceNew: true };
  const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
  const seat = Client<Table>({ game: Shed, multiplayer, matchID, playerID, debug: false });
  seat.start();
  await reach(seat, 0);
  return seat;
}

function moveLowest(seat: Seat, { players, pile }: Table): void {
  const player = players[seat.playerID ?? ""];
  const zone = player ? cardsInUse(player) : [];
  const ranks = zone.flatMap((card) => (card && isPlayable(pile, card) ? [card.rank] : []));
  if (zone.length === 0) seat.moves.flip?.(0);
  else if (ranks.length === 0) seat.moves.pickup?.();
  else seat.moves.play?.(Math.min(...ranks), 1);
}

/** Plays both seats of one match after another. A move is done when both have seen it. */
function makeTable(): BenchPlayer {
  let seats: Seat[] = [];
  return async () => {
    if (seats.length === 0 || seats[0]?.getState()?.ctx.gameover) {
      for (const seat of seats) seat.stop();
      const matchID = randomUUID();
      seats = [await sit(matchID, "0"), await sit(matchID, "1")];
    }
    const { ctx, _stateID } = seats[0]?.getState() ?? {};
    const seat = seats[Number(Object.keys(ctx?.activePlayers ?? {})[0] ?? ctx?.currentPlayer)];
    const state = seat?.getState();
    if (!seat || !state || _stateID === undefined) throw new Error("The match has no state");
    const ms = await timed(() => {
      if (ctx?.phase === "setup") seat.moves.arrange?.([0, 1, 2]);
      else moveLowest(seat, state.G);
      return Promise.all(seats.map((each) => reach(each, _stateID + 1)));
    });
    return { ms, moves: 1 };
  };
}

const tables = Array.from({ length: Number(concurrency) }, makeTable);
process.on("message", async (seconds) => process.send?.(await drive(tables, Number(seconds))));
process.on("disconnect", () => process.exit());
process.send?.("ready");
