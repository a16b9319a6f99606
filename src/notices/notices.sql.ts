import { type SQL, sql } from "drizzle-orm";
import { tokenOwner } from "../platform/caller.ts";
import type { Parts } from "../platform/database.ts";
import { type Database, instant, isoTime } from "../platform/database.ts";
import type { NoticeOwed } from "./owed.ts";
import { NAME_MARK, type NoticeType } from "./owed.ts";

export interface Notice {
  seq: number;
  playerId: string;
  type: NoticeType;
  gameId: string;
  version: number;
  at: string;
  text: string;
}

/** A notice as its write returns it, with the webhook and subscriptions that are now owed it. */
export interface StoredNotice {
  notice: Notice;
  receivers: string[];
}

/** Some of one player's notices, oldest first, and the `seq` of the last that they were ever given. */
export type Backlog = { notices: Notice[]; latest: number };

/** A row `n` of `notices` as a `Notice`. */
const NOTICE = sql`json_build_object('seq', n.seq, 'playerId', n.player_id, 'type', n.type, 'gameId', n.game_id,
  'version', n.version, 'at', ${isoTime("n.at")},
  'text', replace(n.text, '${sql.raw(NAME_MARK)}', coalesce((select name from players where id = n.about_id), '')))`;

/**
 * Numbers and stores notices about the game in `saved`. Its part `noticed` has a `StoredNotice` for each. Counters are
 * locked in one order by every writer, so that two games between the same players cannot deadlock.
 */
export function noticeParts(notices: readonly NoticeOwed[], saved: SQL): Parts {
  const rows = notices.map(({ playerId, type, text, aboutId }, index) => {
    const later = notices.slice(index + 1).filter((other) => other.playerId === playerId).length;
    return { player_id: playerId, type, text, about_id: aboutId, later };
  });
  return {
    owed: sql`select id as game_id, version, updated_at, o.* from ${saved},
      json_to_recordset(${JSON.stringify(rows)}) o(player_id uuid, type text, text text, about_id uuid, later int)`,
    numbered: sql`insert into notice_counters as c
      select player_id, count(*) from owed group by player_id order by player_id
      on conflict (player_id) do update set seq = c.seq + excluded.seq returning player_id, seq`,
    noticed: sql`insert into notices as n (player_id, seq, version, game_id, at, about_id, type, text)
      select player_id, seq - later, version, game_id, updated_at, about_id, type, text
      from owed join numbered using (player_id) order by later desc
      returning ${NOTICE} as notice,
        array(select id from receivers where player_id = n.player_id and not disabled) as receivers`,
  };
}

/** What the statement that stores a change says of who must hear of it. */
export interface Audience {
  /** Whether anyone has ever waited on the game. */
  watched: boolean;
  notices: StoredNotice[];
}

/** Selects an `Audience`. */
export const audienceOf = (saved: SQL, hasNotices: boolean): SQL =>
  sql`json_build_object('watched', ${saved}.watched, 'notices',
    ${hasNotices ? sql`array(select noticed from noticed)` : sql`'[]'::json`})`;

export const latestSeq = (playerId: SQL): SQL =>
  sql`coalesce((select seq from notice_counters where player_id = ${playerId}), 0)`;

const noticesPast = (playerId: SQL, after: SQL, limit: number): SQL =>
  sql`array_to_json(array(select ${NOTICE} from notices n
    where n.player_id = ${playerId} and n.seq > ${after} order by n.seq limit ${limit}))`;

/** Selects a `Backlog`. */
export const backlogColumns = (playerId: SQL, after: SQL, limit: number): SQL =>
  sql`${latestSeq(playerId)} as latest, ${noticesPast(playerId, after, limit)} as notices`;

/** With the id of the player whose it is. */
export type OwnBacklog = Backlog & { id: string };

/** Undefined if the token is nobody's. */
export async function readBacklog(
  db: Database,
  tokenHash: string,
  after: number,
  limit: number,
): Promise<OwnBacklog | undefined> {
  const [backlog] = await db.read<OwnBacklog>(sql`
    select caller.id, ${backlogColumns(sql`caller.id`, sql`${after}`, limit)}
    from players caller where caller.id = ${tokenOwner(tokenHash)}`);
  return backlog;
}

/** How far the holder of a token has been brought. */
export interface Cursor {
  tokenHash: string;
  sent: number;
}

/** What the cursor at `index` has missed, and whether its token is still good. */
export type Missed = Backlog & { index: number; valid: boolean };

/** Up to `most` of the cursors that are behind, or whose token is no longer valid. */
export function readMissed(db: Database, cursors: readonly Cursor[], most: number, limit: number): Promise<Missed[]> {
  const rows = JSON.stringify(cursors.map(({ tokenHash, sent }, index) => ({ index, hash: tokenHash, sent })));
  return db.read<Missed>(sql`
    select index, holder is not null as valid, ${backlogColumns(sql`holder`, sql`sent`, limit)}
    from (select index, sent, ${tokenOwner(sql`c.hash`)} as holder
      from json_to_recordset(${rows}) c(index int, hash text, sent int) offset 0) cursors
    where holder is null or ${latestSeq(sql`holder`)} > sent limit ${most}`);
}

/** Returns how many went. */
export async function deleteNotices(db: Database, olderThan: number, limit: number): Promise<number> {
  const [row] = await db.write<{ count: number }>(sql`with gone as (delete from notices where ctid = any(array(
    select ctid from notices where at < ${instant(olderThan)} order by at limit ${limit})) returning 1)
    select count(*)::int from gone`);
  return row?.count ?? 0;
}

export const eraseNotices = (playerId: string): Parts => ({
  notices_erased: sql`delete from notices where player_id = ${playerId}`,
  counter_erased: sql`delete from notice_counters where player_id = ${playerId}`,
  receivers_erased: sql`delete from receivers where player_id = ${playerId}`,
});

/** A row of `receivers` as its owner sees a webhook. */
export const WEBHOOK: SQL = sql.raw(`json_build_object('url', url,
  'status', case when disabled then 'disabled' else 'active' end, 'lastFailure', last_failure)`);

/** A busy bot has too many for one reply. Their own route pages through them all. */
const EXPORTED = 200;

/** A player's latest notices, webhook and push subscriptions as one JSON value, without their secrets. */
export const noticeExport = (playerId: SQL): SQL => sql`json_build_object(
  'notices', ${noticesPast(playerId, sql`${latestSeq(playerId)} - ${EXPORTED}`, EXPORTED)},
  'webhook', (select ${WEBHOOK} from receivers where player_id = ${playerId} and kind = 'webhook'),
  'pushSubscriptions', array(select json_build_object('endpoint', url) from receivers
    where player_id = ${playerId} and kind = 'push' order by created_at))`;
