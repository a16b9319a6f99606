/** A result as Neon's HTTP protocol has it: every value is Postgres's own text. */
export interface TextResult {
  fields: { name: string; dataTypeID: number }[];
  rows: unknown[];
  rowCount: number;
}

/** A Postgres, embedded or on a server. */
export interface Postgres {
  /** Where it is, without a password. */
  location: string;
  query(text: string, params: (string | null)[]): Promise<TextResult>;
  migrate(): Promise<void>;
  close(): Promise<void>;
}

export const asText = (value: string): string => value;
