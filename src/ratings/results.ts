import type { Level } from "../bots/index.ts";
import type { PresetName } from "../engine/index.ts";
import { type Game, isRated, placeOf } from "../model/game.ts";
import { type Calibration, NEW_SKILL, rateTable, type Skill } from "../model/skill.ts";
import calibrations from "./calibrations.json" with { type: "json" };

/** By number of seats. `npm run ratings` writes them. They are fixed, so the bots anchor the scale. */
export const CALIBRATIONS: Readonly<Record<PresetName, Record<string, Calibration>>> = calibrations;

/** All that rating needs of a finished game. */
export interface Result {
  gameId: string;
  preset: PresetName;
  seats: ({ place: number } & ({ playerId: string } | { level: Level }))[];
}

export interface PlayerSkill extends Skill {
  playerId: string;
  preset: PresetName;
}

/** Of a finished game. Undefined unless it is rated. */
export function resultOf(game: Game): Result | undefined {
  if (!isRated(game) || game.preset === null) return undefined;
  const seats = game.seats.flatMap((occupant, seat): Result["seats"] => {
    const place = placeOf(game, seat) ?? game.seats.length;
    if (occupant.kind === "bot") return [{ level: occupant.level, place }];
    return occupant.playerId ? [{ playerId: occupant.playerId, place }] : [];
  });
  return { gameId: game.id, preset: game.preset, seats };
}

/** A player's skill as one game left it. */
export type RatedGame = PlayerSkill & { gameId: string };

/** Rates results in order, each from the skills that the ones before it left. */
export function rateInOrder(results: readonly Result[], before: readonly PlayerSkill[]): RatedGame[] {
  const skills = new Map<string, Skill>(before.map((skill) => [skill.playerId + skill.preset, skill]));
  return results.flatMap(({ gameId, preset, seats }) => {
    const calibration = CALIBRATIONS[preset][seats.length];
    if (!calibration) throw new RangeError(`${preset} is not calibrated for ${seats.length} seats`);
    const after = rateTable(
      calibration,
      seats.map((seat) => ("level" in seat ? seat.level : (skills.get(seat.playerId + preset) ?? NEW_SKILL))),
      seats.map(({ place }) => place),
    );
    return seats.flatMap((seat, index) => {
      const skill = after[index];
      if (!skill || "level" in seat) return [];
      skills.set(seat.playerId + preset, skill);
      return [{ ...skill, playerId: seat.playerId, preset, gameId }];
    });
  });
}
