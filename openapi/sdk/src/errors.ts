import type { Problem, ProblemCode } from "./types.ts";

/** The server refused the request. `message` is its explanation, fit to show to a player. */
export class ShedError extends Error {
  override readonly name = "ShedError";
  readonly code: ProblemCode;
  readonly status: number;

  constructor(
    readonly problem: Problem,
    /** In seconds, if the server said. */
    readonly retryAfter?: number,
  ) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** No answer came from the service, so the request may or may not have had its effect. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

export const isShedError = (error: unknown, ...codes: ProblemCode[]): error is ShedError =>
  error instanceof ShedError && (codes.length === 0 || codes.includes(error.code));
