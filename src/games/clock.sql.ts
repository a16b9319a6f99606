import { sql } from "drizzle-orm";
import { type Database, instant, millis, uuids } from "../platform/database.ts";

export type DueGame = { id: string; dueAt: number };

/** The games that fall due first, of those that do by `until`. */
export const listNextDue = (
  db: Database,
  until: number,
  except: readonly string[],
  limit: number,
): Promise<DueGame[]> =>
  db.read<DueGame>(sql`
    select id, ${millis("due_at")} as "dueAt" from games
    where due_at <= ${instant(until)} and id <> all(${uuids(except)}) order by due_at limit ${limit}`);
