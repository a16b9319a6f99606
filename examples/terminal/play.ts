// Play Shed against the computer in a terminal.
//   npx tsx examples/terminal/play.ts [classic|shedio|standard] [easy|normal|hard|expert ...]
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { ConnectionError, type Game, isShedError, type Move, type Opponent, Shed } from "shed-sdk";
import { paint, showEvent, showMove, showPowers, showTable } from "./words.ts";

const baseUrl = process.env.SHED_URL ?? "http://127.0.0.1:8787";
const shed = new Shed({ baseUrl, token: process.env.SHED_TOKEN, retries: 3 });
const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: "> " });
const lines = terminal[Symbol.asyncIterator]();

const PRESETS = ["classic", "shedio", "standard"] as const;
const LEVELS: Opponent[] = ["easy", "normal", "hard", "expert"];
const HELP =
  "Type a move's number or its ranks (9 9), Enter for the first, h for a hint, ? for the powers, q to resign.";

const squeeze = (text: string): string =>
  text.toUpperCase().replace(/\s|,/g, "").replace(/JOKER/g, "JK").replace(/T/g, "10");

/** A lone number picks from the list, so one numbered card is typed with its suit: "9c". */
function findMove(moves: Move[], answer: string): Move | undefined {
  if (/^\d*$/.test(answer)) return moves[Number(answer || 1) - 1];
  const spell = (cards: string[]): string => cards.map(squeeze).sort().join();
  const typed = spell(answer.split(/[\s,]+/));
  return moves.find((move) => {
    const cards = move.type === "play" ? move.cards : move.type === "arrange" ? move.faceUp : [];
    return typed === spell(cards) || typed === spell(cards.map((card) => card.replace(/[CDHS]$/, "")));
  });
}

async function chooseMove(game: Game): Promise<Move> {
  const moves = game.status === "setup" ? game.legalMoves.toReversed() : game.legalMoves;
  console.log(showTable(game));
  console.log(
    game.status === "setup"
      ? "Choose your face-up cards, to play late in the game:"
      : `The pile takes ${game.mustPlay}:`,
  );
  for (const [index, move] of moves.entries())
    console.log(`${paint("cyan", String(index + 1).padStart(4))}  ${showMove(move)}`);
  while (true) {
    terminal.prompt();
    const line = await lines.next();
    const answer: string = line.done ? "q" : line.value.trim();
    const move = findMove(moves, answer);
    if (move) return move;
    if (answer === "q") return { type: "resign" };
    if (answer === "?") console.log(showPowers(game, await shed.rules()));
    else if (answer === "h") {
      for (const hint of (await shed.hint(game.id)).moves.slice(0, 3)) {
        console.log(`  ${Math.round(hint.winChance * 100)}% to win if you ${showMove(hint.move)}`);
      }
    } else console.log(`That is not one of your moves. ${HELP}`);
  }
}

async function play(words: string[]): Promise<void> {
  const rules = PRESETS.find((preset) => words.includes(preset));
  const opponents = words.flatMap((word) => LEVELS.filter((level) => level === word));
  if (!shed.token) await shed.signUp("Terminal player");
  let game = await shed.createGame({ rules, opponents: opponents.length > 0 ? opponents : undefined });
  console.log(`${paint("bold", `Shed, ${game.preset} rules`)}\n${showPowers(game, await shed.rules())}\n\n${HELP}`);
  while (game.status !== "finished") {
    const result = await shed.move(game, await chooseMove(game));
    game = result.game;
    console.log();
    for (const event of result.events) {
      console.log(showEvent(game, event));
      if (process.stdout.isTTY && result.events.length < 20) await sleep(350);
    }
  }
  console.log(showTable(game));
  console.log(paint("bold", game.seats[0]?.place === 1 ? "You win!" : "Game over."));
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const words = process.argv.slice(2);
const unknown = words.find((word) => ![...PRESETS, ...LEVELS].some((known) => known === word));
if (unknown) fail(`"${unknown}" is not a preset (${PRESETS.join(", ")}) or a level (${LEVELS.join(", ")}).`);

await play(words).catch((error: unknown) => {
  if (error instanceof ConnectionError) fail(`No Shed server answers at ${baseUrl}: run npm start, or set SHED_URL.`);
  if (isShedError(error)) fail(error.message);
  throw error;
});
terminal.close();
