import type { JSX } from "preact";
import type { Replay } from "shed-sdk";
import { useLoad } from "../app/hooks.ts";
import { checkDeal } from "./commitment.ts";

export function Seal({ id, replay }: { id: string; replay: Replay }): JSX.Element | null {
  const verdict = useLoad(() => checkDeal(id, replay)).value;
  return verdict ? <p class={`seal ${verdict.mark}`}>{verdict.text}</p> : null;
}
