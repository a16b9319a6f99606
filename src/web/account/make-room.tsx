import type { JSX } from "preact";
import type { Token } from "shed-sdk";
import { Action, Pending, Sheet } from "../app/controls.tsx";
import { useLoad } from "../app/hooks.ts";
import { clientWith } from "../app/server.ts";
import { dayOf } from "../app/words.ts";

interface MakeRoomProps {
  /** The recovery link's token. */
  secret: string;
  signInHere(): Promise<boolean>;
  onDone(isIn: boolean): void;
}

const lastSeen = ({ lastUsedAt, createdAt }: Token): string =>
  lastUsedAt && lastUsedAt > createdAt ? lastUsedAt : createdAt;

/** A player with no room for another device is not signed in to end one, so the recovery link does that for them. */
export function MakeRoom({ secret, signInHere, onDone }: MakeRoomProps): JSX.Element {
  const { tokens } = clientWith(secret);
  const { value: listed, failure } = useLoad((signal) => tokens.list({ signal }));
  if (!listed) return <Pending failure={failure} />;
  const others = listed.filter(({ current }) => !current).toSorted((a, b) => lastSeen(a).localeCompare(lastSeen(b)));
  return (
    <Sheet title="Make room for this device">
      <p>
        You have as many devices as one player may. Choose one to sign out, and this one takes its place. The one that
        has gone longest unused is first.
      </p>
      <ul class="rows" aria-label="Your devices">
        {others.map((token) => (
          <li key={token.id}>
            <span>
              <bdi>{token.label ?? "Unnamed"}</bdi>, last used {dayOf(lastSeen(token))}
            </span>
            <Action request={() => tokens.end(token.id).then(signInHere)} onDone={onDone}>
              Replace
            </Action>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
