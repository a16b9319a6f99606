import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Game, Replay } from "shed-sdk";
import { Pending } from "../app/controls.tsx";
import { useLoad, useTitle } from "../app/hooks.ts";
import { gameLink } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { seatName } from "../app/words.ts";
import { Centre } from "../table/centre.tsx";
import { aftermath, glide } from "../table/glide.ts";
import { narrate } from "../table/narrate.ts";
import { advance, dealtScene } from "../table/scene.ts";
import { CardRow, SeatPanel } from "../table/seat.tsx";
import { Table } from "../table/table.tsx";
import { Seal } from "./seal.tsx";

const STEP_MS = 900;

function ReplayTable({ game, replay }: { game: Game; replay: Replay }): JSX.Element {
  useTitle("Replay");
  const moves = useMemo(() => replay.events.filter(({ type }) => type !== "join" && type !== "leave"), [replay]);
  const [step, setStep] = useState(0);
  const [running, setRunning] = useState(false);
  const log = moves.slice(0, step);
  const scene = log.reduce(advance, dealtScene(replay));
  const [last, next] = [log.at(-1), moves[step]];

  function goTo(target: number): void {
    glide(next && target === step + 1 ? aftermath(next) : {});
    setStep(Math.max(0, Math.min(moves.length, target)));
  }

  // A layout effect is cleared at once, so an old timer cannot undo a step made by hand.
  useLayoutEffect(() => {
    if (!next) setRunning(false);
    const timer = running ? setTimeout(() => goTo(step + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [running, step]);

  const tools = (
    <div class="tools">
      <Seal id={game.id} replay={replay} />
      <a class="button" href={gameLink(game.id)}>
        Result
      </a>
    </div>
  );
  return (
    <Table game={game} log={log} tools={tools}>
      <div class="stepper">
        <input
          type="range"
          aria-label="Move"
          max={moves.length}
          value={step}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <div class="actions">
          <button type="button" class="button" aria-disabled={!last} onClick={() => goTo(step - 1)}>
            Back
          </button>
          <button type="button" class="button primary" aria-disabled={!next} onClick={() => setRunning(!running)}>
            {running ? "Pause" : "Play"}
          </button>
          <button type="button" class="button" aria-disabled={!next} onClick={() => goTo(step + 1)}>
            Next
          </button>
        </div>
        <p>{last ? `${step} of ${moves.length}: ${narrate(game, last)}` : "The deal"}</p>
      </div>
      <Centre scene={scene} flash={last} />
      <ul class="seats open" aria-label="Players">
        {scene.seats.map((cards, seat) => (
          <SeatPanel
            key={seat}
            seat={seat}
            name={seatName(game, seat)}
            cards={next ? cards : { ...cards, place: game.seats[seat]?.place ?? null }}
            active={scene.turn === seat}
            open
          />
        ))}
      </ul>
      {scene.stock.length > 0 && (
        <section class="open-stock">
          <h2>The stock, next card first</h2>
          <CardRow cards={scene.stock} />
        </section>
      )}
    </Table>
  );
}

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const { value, failure } = useLoad((signal) => Promise.all([shed.game(id, { signal }), shed.replay(id, { signal })]));
  return value ? <ReplayTable game={value[0]} replay={value[1]} /> : <Pending failure={failure} />;
}
