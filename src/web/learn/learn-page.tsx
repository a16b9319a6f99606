import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useTitle } from "../app/hooks.ts";
import { NEW_GAME_LINK } from "../app/route.ts";
import { Help } from "../play/help.tsx";
import { Felt } from "../play/live-table.tsx";
import { Table } from "../table/table.tsx";
import { forgetLesson, Lesson } from "./lesson.ts";
import { PUPIL, teach } from "./script.ts";

function Coach({ lesson }: { lesson: Lesson }): JSX.Element {
  const teaching = lesson.busy.value ? undefined : teach(lesson.latest.value);
  return (
    <p class="coach" aria-live="polite">
      <span>
        {teaching && <b>{teaching.topic}. </b>}
        {teaching?.text ?? "Watch the dealer's reply. You can tap any card to see what it does."}
      </span>
    </p>
  );
}

function Farewell({ won, onAgain }: { won: boolean; onAgain(): void }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="panel result">
      <h2 ref={heading} tabIndex={-1}>
        {won ? "You win!" : "The dealer wins"}
      </h2>
      <p>
        That is all there is to Shed. A real game has the whole deck, and other rules give other cards powers: tap any
        card to see what it does.
      </p>
      <div class="actions">
        <a class="button primary" href={NEW_GAME_LINK}>
          Play a real game
        </a>
        <button type="button" class="button" onClick={onAgain}>
          Learn again
        </button>
      </div>
    </section>
  );
}

function LessonTable({ onAgain }: { onAgain(): void }): JSX.Element {
  const closed = useMemo(() => new AbortController(), []);
  const lesson = useMemo(() => new Lesson(closed.signal), []);
  useEffect(() => () => closed.abort(), []);
  const game = lesson.playback.game.value;
  const tools = (
    <>
      {game.status === "playing" && (
        <button type="button" class="button" onClick={onAgain}>
          Start again
        </button>
      )}
      <Help />
    </>
  );
  return (
    <Table title="Learn to play" game={game} log={lesson.playback.log.value} tools={tools}>
      {game.status !== "finished" && <Coach lesson={lesson} />}
      <Felt live={lesson} ending={<Farewell won={game.seats[PUPIL]?.place === 1} onAgain={onAgain} />} />
    </Table>
  );
}

/** A first game that teaches by playing. */
export function LearnPage(): JSX.Element {
  useTitle("Learn to play");
  const [attempt, setAttempt] = useState(0);
  function again(): void {
    forgetLesson();
    setAttempt(attempt + 1);
  }
  return <LessonTable key={attempt} onAgain={again} />;
}
