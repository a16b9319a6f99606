import { signal } from "@preact/signals";
import { withSuitSigns } from "../cards/cards.ts";

const NOTICE_MS = 8000;

export const notice = signal("");

let timer: number | undefined;

export function notify(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => (notice.value = ""), NOTICE_MS);
}

export const reasonFor = (error: unknown): string =>
  error instanceof Error ? withSuitSigns(error.message) : "Something went wrong";

/** Runs an action, and shows the reason if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(reasonFor(error));
  }
}
