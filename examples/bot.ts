// Plays every game in its inbox, for as long as it runs.
//   SHED_TOKEN=shed_... npx tsx examples/bot.ts
import { setTimeout as sleep } from "node:timers/promises";
import { type Game, isShedError, type Move, Shed } from "shed-sdk";

const shed = new Shed({ baseUrl: process.env.SHED_URL ?? "http://127.0.0.1:8787", token: process.env.SHED_TOKEN });

if (!shed.token) {
  console.log(`Signed up. Next time, set SHED_TOKEN=${(await shed.signUp("Example bot")).token}`);
  await shed.createGame();
}

/** Moves are listed lowest first: put the highest cards face up, and play the lowest. Your ideas go here. */
const choose = (game: Game): Move | undefined => game.legalMoves.at(game.status === "setup" ? -1 : 0);

while (true) {
  for await (const game of shed.inbox()) {
    const move = choose(game);
    try {
      const after = move ? (await shed.move(game, move)).game : game;
      if (after.status === "finished") console.log(`Game ${game.id}: place ${after.seats[game.you ?? 0]?.place}`);
    } catch (error) {
      // The game changed after the inbox was read. It will be there again if it still waits on us.
      if (!isShedError(error) || error.status !== 409) throw error;
    }
    await sleep(500);
  }
  await sleep(200);
}
