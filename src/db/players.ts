import { eq, type SQL, sql } from "drizzle-orm";
import type { PresetName } from "../engine/index.ts";
import type { Database } from "./client.ts";
import { instant } from "./lists.ts";
import type { Player } from "./load.ts";
import type { Skill } from "./ratings.ts";
import { players } from "./schema.ts";

export interface Profile extends Player {
  createdAt: string;
  record: { games: number; wins: number };
  ratings: (Skill & { rules: PresetName })[];
}

export async function insertPlayer(db: Database, player: Player, tokenHash: string, now: number): Promise<void> {
  await db.insert(players).values({ ...player, tokenHash, createdAt: new Date(now) });
}

export async function updatePlayer(
  db: Database,
  tokenHash: string,
  change: { name: string } | { tokenHash: string },
): Promise<Player | undefined> {
  const [player] = await db
    .update(players)
    .set(change)
    .where(eq(players.tokenHash, tokenHash))
    .returning({ id: players.id, name: players.name });
  return player;
}

/** Anonymises the account, and makes its open games due so that none can be missed. Returns the player's id. */
export async function erasePlayer(db: Database, tokenHash: string, now: number): Promise<string | undefined> {
  const { rows } = await db.execute<{ id: string }>(sql`
    with erased as (update players set name = 'Deleted player', token_hash = null
        where token_hash = ${tokenHash} returning id),
      forgotten as (delete from receipts using erased where player_id = erased.id),
      hurried as (update games set due_at = ${instant(now)} from seats, erased
        where games.id = game_id and player_id = erased.id and open and due_at is not null)
    select id from erased`);
  return rows[0]?.id;
}

async function selectProfile(db: Database, where: SQL): Promise<Profile | undefined> {
  const [row] = await db
    .select({
      id: players.id,
      name: players.name,
      createdAt: players.createdAt,
      record: sql<
        Profile["record"]
      >`(select json_build_object('games', count(*), 'wins', count(*) filter (where place = 1))
        from seats where player_id = players.id and status = 'finished')`,
      ratings: sql<Profile["ratings"]>`(select coalesce(json_agg(r order by r.rules), '[]') from
        (select preset as rules, rating, mu, sigma, games, wins from ratings where player_id = players.id) r)`,
    })
    .from(players)
    .where(where);
  return row && { ...row, createdAt: row.createdAt.toISOString() };
}

export const profileByToken = (db: Database, tokenHash: string): Promise<Profile | undefined> =>
  selectProfile(db, eq(players.tokenHash, tokenHash));

export const profileById = (db: Database, id: string): Promise<Profile | undefined> =>
  selectProfile(db, sql`${players.id} = ${id} and ${players.tokenHash} is not null`);
