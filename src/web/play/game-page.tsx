import type { JSX } from "preact";
import type { Game } from "shed-sdk";
import { Choice, DeadEnd, Pending } from "../app/controls.tsx";
import { useLoad, useTitle } from "../app/hooks.ts";
import { rulesTitle, seatName } from "../app/words.ts";
import { SeatPanel } from "../table/seat.tsx";
import { Table } from "../table/table.tsx";
import { Help } from "./help.tsx";
import { LiveGame } from "./live-game.ts";
import { LiveCentre, Onlooker } from "./onlooker.tsx";
import { PACES, pace, setPace } from "./pace.ts";
import { ResignButton } from "./resign.tsx";
import { Result } from "./result.tsx";
import { Setup } from "./setup.tsx";
import { Turn } from "./turn.tsx";
import { WaitingRoom } from "./waiting-room.tsx";

interface Props {
  live: LiveGame;
  game: Game;
}

/** From the player's left to their right, so that play up the seat numbers goes clockwise. */
function Opponents({ live, game }: Props): JSX.Element {
  const { seats, turn } = live.playback.scene.value;
  const flash = live.playback.flash.value;
  const numbered = seats.map((cards, seat) => ({ cards, seat }));
  const others = game.you === null ? numbered : [...numbered.slice(game.you + 1), ...numbered.slice(0, game.you)];
  return (
    <ul class="seats" aria-label="Other players" style={{ "--count": others.length }}>
      {others.map(({ cards, seat }) => (
        <SeatPanel
          key={seat}
          seat={seat}
          name={seatName(game, seat)}
          cards={cards}
          active={turn === null ? game.status === "setup" && game.waitingOn.includes(seat) : turn === seat}
          skipped={flash && "skipped" in flash && flash.skipped.includes(seat)}
        />
      ))}
    </ul>
  );
}

function NearSide({ live, game }: Props): JSX.Element {
  const { you, status } = game;
  if (status === "finished") return <Result game={game} />;
  const cards = you === null ? undefined : live.playback.scene.value.seats[you];
  if (you === null || cards?.place !== null) return <Onlooker live={live} />;
  const arranged = live.playback.log.value.some(({ type, seat }) => type === "arrange" && seat === you);
  if (arranged) return <Turn live={live} you={you} cards={cards} />;
  return (
    <>
      <LiveCentre live={live} />
      <Setup live={live} game={game} you={you} />
    </>
  );
}

function LiveTable({ live, game }: Props): JSX.Element {
  const { legalMoves, seats, you } = live.latest.value;
  useTitle(legalMoves.length > 0 ? "Your turn" : rulesTitle(game));
  const stillIn = seats.some(({ seat, place }) => seat === you && place === null);
  const tools = (
    <>
      <div class="tools">
        <Choice label="Pace" value={pace.value} options={PACES} onChange={setPace} />
        {stillIn && <ResignButton onResign={() => live.move({ type: "resign" })} />}
      </div>
      {stillIn && <Help />}
    </>
  );
  return (
    <Table game={game} log={live.playback.log.value} tools={tools}>
      <Opponents live={live} game={game} />
      <NearSide live={live} game={game} />
    </Table>
  );
}

export function GamePage({ id }: { id: string }): JSX.Element {
  const { value: live, failure } = useLoad((signal) => LiveGame.open(id, signal));
  if (!live || live.failure.value) return <Pending failure={failure ?? live?.failure.value} />;
  const game = live.playback.game.value;
  if (game.status === "cancelled") return <DeadEnd title="Game cancelled" reason="It ended without a result." />;
  return game.status === "waiting" ? <WaitingRoom live={live} game={game} /> : <LiveTable live={live} game={game} />;
}
