/** Something that the person at the terminal can put right. The command prints its one line and no stack. */
export class Failure extends Error {}

export const codeOf = (error: unknown): unknown => (error instanceof Error && "code" in error ? error.code : undefined);

/** A refused connection to a host with several addresses has a code and no message. */
export const reasonOf = (error: unknown): string =>
  (error instanceof Error ? error.message || String(codeOf(error)) : String(error)).split("\n")[0] ?? "";
