/** The work that each searching level may still do in this request, counted in simulated moves. */
export interface Budget {
  hard: number;
  expert: number;
}

export const makeBudget = (): Budget => ({ hard: 24_000, expert: 600_000 });
