import { Server } from "boardgame.io/server";
import { Shed } from "./game.ts";

process.on("disconnect", () => process.exit());

// Not `run`, which listens on every interface. Matches are made on first connection, and kept in memory.
const { app } = Server({ games: [Shed], origins: false });
app.listen(Number(process.argv[2]), "127.0.0.1", () => process.send?.("ready"));
