import { sql } from "drizzle-orm";
import type { Database } from "./client.ts";
import { instant } from "./lists.ts";

/** Returns how many went. */
export async function deleteReceipts(db: Database, olderThan: number, limit: number): Promise<number> {
  const { rowCount } = await db.execute(sql`delete from receipts where ctid = any(array(
    select ctid from receipts where created_at < ${instant(olderThan)} order by created_at limit ${limit}))`);
  return rowCount;
}
