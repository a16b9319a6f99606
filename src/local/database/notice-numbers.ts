import type { Query } from "./postgres.ts";

/** More notices than a player is given between a backup and its restoring. */
const LEAP = 1_000_000;

/**
 * Clients hold numbers that were given out after the backup, and would pass over other notices under them. The time is
 * a floor, so that restoring one backup twice does not repeat the numbers that followed the first time.
 */
export async function skipNoticeNumbers(query: Query): Promise<void> {
  await query(
    `insert into notice_counters as c select id, extract(epoch from now() - '2025-01-01')::int from players where not deleted
    on conflict (player_id) do update set seq = greatest(c.seq + ${LEAP}, excluded.seq)`,
    [],
  );
}
