import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { PresetName } from "../engine/index.ts";
import type { Database } from "./client.ts";
import { players, ratings } from "./schema.ts";

/** A player's standing in one preset. */
export interface Skill {
  mu: number;
  sigma: number;
  rating: number;
  games: number;
  wins: number;
}

export interface PlayerSkill {
  playerId: string;
  skill: Skill;
}

export interface Leader extends Skill {
  player: { id: string; name: string };
}

const { mu, sigma, rating, games, wins } = ratings;

/** Best first, without deleted accounts. */
export function listLeaders(
  db: Database,
  preset: PresetName,
  after: { rating: number; playerId: string } | undefined,
  limit: number,
): Promise<Leader[]> {
  const below = after && sql`(${rating}, ${ratings.playerId}) < (${after.rating}::float8, ${after.playerId}::uuid)`;
  return db
    .select({ player: { id: players.id, name: players.name }, mu, sigma, rating, games, wins })
    .from(ratings)
    .innerJoin(players, eq(players.id, ratings.playerId))
    .where(and(eq(ratings.preset, preset), isNotNull(players.tokenHash), below))
    .orderBy(desc(rating), desc(ratings.playerId))
    .limit(limit);
}
