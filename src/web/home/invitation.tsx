import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asPlayer } from "../app/account.ts";
import { Pending, Sheet } from "../app/controls.tsx";
import { useLoad } from "../app/hooks.ts";
import { gameLink } from "../app/route.ts";
import { shed } from "../app/server.ts";
import { NameForm } from "./name-form.tsx";

interface Invite {
  id: string;
  inviteCode: string;
}

function Joining({ id, inviteCode }: Invite): JSX.Element {
  const { failure } = useLoad(async (signal) => {
    await asPlayer(() => shed.join(id, inviteCode, { signal }));
    // Replaced, so that the back button does not join again.
    location.replace(gameLink(id));
  });
  return <Pending failure={failure} />;
}

/** Seats a known player at once, and asks a newcomer what to call them first. */
export function Invitation(invite: Invite): JSX.Element {
  const [named, setNamed] = useState(shed.token !== undefined);
  if (named) return <Joining {...invite} />;
  return (
    <Sheet title="You are invited to a game">
      <p class="muted">The other players will see this name.</p>
      <NameForm action="Take a seat" onNamed={() => setNamed(true)} />
    </Sheet>
  );
}
