import { type SQL, sql } from "drizzle-orm";
import type { Player } from "../model/game.ts";
import { tokenOwner } from "../platform/caller.ts";
import { type Database, instant, millis } from "../platform/database.ts";

export interface StoredToken {
  id: string;
  hash: string;
  label: string | null;
  createdAt: number;
}

export interface TokenOwner extends Player {
  /** Oldest first. */
  tokens: StoredToken[];
}

async function selectOwner(db: Database, playerId: SQL): Promise<TokenOwner | undefined> {
  const [owner] = await db.read<TokenOwner>(sql`
    select id, name, program, array_to_json(array(
      select json_build_object('id', t.id, 'hash', hash, 'label', label,
        'createdAt', ${millis("t.created_at")})
      from tokens t where player_id = players.id order by t.created_at, t.id)) as tokens
    from players where id = ${playerId}`);
  return owner;
}

export const ownerOfToken = (db: Database, tokenHash: string): Promise<TokenOwner | undefined> =>
  selectOwner(db, tokenOwner(tokenHash));

/** A code is good only while the token that made it is. */
export const ownerOfCode = (db: Database, codeHash: string, now: number): Promise<TokenOwner | undefined> =>
  selectOwner(
    db,
    tokenOwner(sql`(select token_hash from link_codes where hash = ${codeHash} and expires_at > ${instant(now)})`),
  );

/** Gives the token to the `player_id` of `source`, if that has a row. */
export const insertTokenFrom = (source: SQL, { id, hash, label, createdAt }: StoredToken): SQL =>
  sql`insert into tokens (id, hash, label, created_at, player_id)
    select ${id}::uuid, ${hash}, ${label}, ${instant(createdAt)}, player_id from ${source} returning id`;

/** False if there is no such player. The lock puts this wholly before or after the player's deletion. */
export async function insertToken(db: Database, playerId: string, token: StoredToken): Promise<boolean> {
  const inserted = await db.write(sql`
    with owner as (select id as player_id from players where id = ${playerId} and not deleted for share)
    ${insertTokenFrom(sql`owner`, token)}`);
  return inserted.length > 0;
}

/** False if the old token has already gone. */
export async function swapToken(db: Database, oldHash: string, hash: string): Promise<boolean> {
  return (await db.write(sql`update tokens set hash = ${hash} where hash = ${oldHash} returning id`)).length > 0;
}

/** Locks the player's tokens before it counts them, so that two requests cannot end the last two between them. */
export async function deleteToken(db: Database, playerId: string, id: string): Promise<"ended" | "last" | "unknown"> {
  const [row] = await db.write<{ known: boolean; ended: boolean }>(sql`
    with held as (select id from tokens where player_id = ${playerId} order by id for update),
      ended as (delete from tokens where player_id = ${playerId} and id = ${id} and (select count(*) from held) > 1
        returning id)
    select exists (select from held where id = ${id}) as known, exists (select from ended) as ended`);
  if (row?.ended) return "ended";
  return row?.known ? "last" : "unknown";
}

export interface LinkCode {
  hash: string;
  playerId: string;
  tokenHash: string;
  expiresAt: number;
}

/** Keeps only the player's newest `most`, so that the table needs no sweeping. */
export async function insertLinkCode(db: Database, code: LinkCode, most: number): Promise<void> {
  await db.write(sql`
    with dropped as (delete from link_codes where hash = any(array(
      select hash from link_codes where player_id = ${code.playerId} order by expires_at desc offset ${most - 1})))
    insert into link_codes (hash, player_id, token_hash, expires_at)
    values (${code.hash}, ${code.playerId}, ${code.tokenHash}, ${instant(code.expiresAt)})`);
}

/** False if another request used the code first. */
export async function exchangeLinkCode(db: Database, codeHash: string, token: StoredToken): Promise<boolean> {
  const inserted = await db.write(sql`
    with used as (delete from link_codes where hash = ${codeHash} returning player_id)
    ${insertTokenFrom(sql`used`, token)}`);
  return inserted.length > 0;
}
