import type { Replay } from "./types.ts";

/** Whether the replay's deal is the one committed to. Pass the commitment that you saw at the deal, not the replay's. */
export async function verifyReplay({ salt, deck, firstSeat }: Replay, commitment: string): Promise<boolean> {
  const text = new TextEncoder().encode(`${salt}:${deck.join(" ")}:${firstSeat}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
}
