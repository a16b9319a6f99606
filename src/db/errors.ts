import { NeonDbError } from "@neondatabase/serverless";
import { DrizzleQueryError } from "drizzle-orm";

/** A failed query, without the message: that quotes the parameters, hidden cards included. */
export interface QueryFailure {
  kind: "lostRace" | "unmigrated" | "unavailable" | "bug";
  sqlState: string | undefined;
}

const UNIQUE_VIOLATION = "23505";
const DEADLOCK = "40P01";
const MISSING_SCHEMA = ["3F000", "42P01", "42703"];
/** Bad data, a broken constraint or bad SQL, though not a missing privilege: trying again will not help. */
const OUR_FAULT = /^(21|22|23|42(?!501))/;

export function queryFailure(error: unknown): QueryFailure | undefined {
  if (!(error instanceof DrizzleQueryError || error instanceof NeonDbError)) return undefined;
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  const sqlState = (cause instanceof NeonDbError && cause.code) || undefined;
  if (sqlState === UNIQUE_VIOLATION || sqlState === DEADLOCK) return { kind: "lostRace", sqlState };
  if (sqlState && MISSING_SCHEMA.includes(sqlState)) return { kind: "unmigrated", sqlState };
  return { kind: sqlState && OUR_FAULT.test(sqlState) ? "bug" : "unavailable", sqlState };
}
