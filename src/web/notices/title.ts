import { effect, signal } from "@preact/signals";
import { collect, type Game } from "shed-sdk";
import { pageTitle } from "../app/hooks.ts";
import { shed } from "../app/server.ts";
import { inView, type News, onNews } from "./news.ts";

const YOUR_TURN = "Your turn";

/** One page of the list, which puts the nearest deadlines first. */
const GAMES_READ = 20;

/** The ids of the games that wait on the player. It is kept only while the tab is out of sight. */
const waiting = signal<string[]>([]);

/** A game against bots with no clock is the player's turn for ever, which is no news. */
const isPressing = ({ deadline, seats, you }: Game): boolean =>
  deadline !== null || seats.some(({ kind, seat }) => kind === "human" && seat !== you);

let reading = new AbortController();

async function readWaiting(): Promise<void> {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  const games = document.hidden && shed.token ? await collect(shed.inbox({ signal }), GAMES_READ).catch(() => []) : [];
  if (!signal.aborted) waiting.value = games.filter(isPressing).map(({ id }) => id);
}

const mayChangeWaiting = (news: News | undefined): boolean =>
  !news || news.type === "turn" || waiting.value.includes(news.gameId ?? "");

/** A tab that is out of sight says "Your turn" for any game, whichever page it shows. */
export function keepTitle(): void {
  inView.subscribe(readWaiting);
  onNews((news) => mayChangeWaiting(news) && readWaiting());
  effect(() => {
    const parts = new Set([waiting.value.length > 0 && YOUR_TURN, pageTitle.value, "Shed"]);
    document.title = [...parts].filter(Boolean).join(" · ");
  });
}
