import { signal } from "@preact/signals";
import { onChangeElsewhere, recall, store } from "../app/storage.ts";

const wanted = (): boolean => recall("sound") === "on";

export const soundOn = signal(wanted());

const NOTES_HZ = [659, 880];
const NOTE_SECONDS = 0.14;
const VOLUME = 0.06;

let audio: AudioContext | undefined;

/** Two quiet notes, if the player has asked for them. */
export function chime(): void {
  if (!soundOn.value) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

export function setSound(on: boolean): void {
  soundOn.value = on;
  store("sound", on ? "on" : undefined);
  chime();
}

onChangeElsewhere("sound", () => (soundOn.value = wanted()));
