import { RESIGN, times } from "./client.ts";
import { persist } from "./simulation.ts";

/**
 * A player who does each thing that costs others something, two requests at a time, until the server refuses it. They
 * are seated in `shared`, whose clock runs against someone else, and `open` is a public game with two free seats.
 * Returns the refusal that ended each nuisance.
 */
export async function makeNuisance(eve, { victims, open, shared }) {
  const post = (path, body) => {
    const headers = { "Idempotency-Key": crypto.randomUUID(), "CF-Connecting-IP": "192.0.2.1" };
    return persist(() => eve.post(`/v1/games${path}`, body, headers));
  };
  async function untilRefused(attempt, undo) {
    for (let count = 0; count < 300; count++) {
      const { status, body } = await attempt();
      if (status >= 400) return body.reason ?? body.code;
      await undo?.(body);
    }
    return "never refused";
  }
  const twice = async (...nuisance) =>
    [...new Set(await Promise.all(times(2, () => untilRefused(...nuisance))))].join();
  const leave = ({ id }) => post(`/${id}/leave`);
  const resign = ({ id }) => post(`/${id}/moves`, { move: RESIGN });

  const extending = twice(() => post(`/${shared.id}/extend`));
  const joining = twice(() => post(`/${open.id}/join`), leave);
  const inviting = await twice(() => post("", { invite: victims.map(({ id }) => id) }), leave);
  const storing = await twice(() => post("", { opponents: ["easy"], rules: { maxMoves: 50 } }), resign);
  return { inviting, storing, joining: await joining, extending: await extending };
}
