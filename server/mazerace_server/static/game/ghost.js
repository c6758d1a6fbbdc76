// A run from an earlier race, to race against.

import { api } from "../net/server.js";
import { KnownMaze } from "./known_maze.js";
import { RecordedRun } from "./recorded_run.js";

/** @import { Challenge, Layout, MazeData, Replay, Results, Run } from "../net/protocol.js" */

export class Ghost extends RecordedRun {
  #maze;

  /** @param {Pick<Results, "race" | "maze" | "pace" | "standings">} race @param {Run} run */
  constructor({ race, maze, pace, standings }, run) {
    const known = new KnownMaze(maze);
    super(known, run, pace);
    this.#maze = known;
    this.race = race;
    this.hintsAt = run.hints_at_ms;
    /** With its penalties, or null if it didn't finish. */
    this.timeMs = standings.find(({ id }) => id === run.id)?.time_ms ?? null;
  }

  /** In fog there are no walls to compare. @param {MazeData | Layout} layout */
  belongsOn(layout) {
    /** @param {KnownMaze} maze */
    const features = ({ width, height, start, goal, pieces, tiles }) =>
      JSON.stringify([width, height, start, goal, pieces, layout.rows && tiles.join("")]);
    return features(new KnownMaze(layout)) === features(this.#maze);
  }

  /** @param {number | null} timeMs */
  losesTo(timeMs) {
    return timeMs !== null && timeMs < (this.timeMs ?? Infinity);
  }
}

/** How an address names a ghost. @param {{race: string, seat: number}} run */
export const ghostName = ({ race, seat }) => `${race}-${seat}`;

/** @param {string} name As from `ghostName`. */
export async function fetchGhost(name) {
  const [race, id] = name.split("-");
  const path = `races/${encodeURIComponent(race)}`;
  /** @type {[Replay, Challenge]} */
  const [replay, { entry }] = await Promise.all([
    api(`${path}/replay`),
    api(`${path}/challenge?racer=${encodeURIComponent(id)}`),
  ]);
  const run = withNameOf(entry, replay).runs.find((it) => it.id === entry.seat);
  return run ? new Ghost({ ...replay, pace: replay.settings.pace }, run) : null;
}

/** A replay has the name that was raced under, but a link has any that was chosen since.
 * @param {Challenge["entry"]} entry @param {Replay} replay @returns {Replay} */
export function withNameOf({ seat, name }, replay) {
  /** @template {{id: number}} Named @param {Named} it */
  const named = (it) => (it.id === seat ? { ...it, name } : it);
  return { ...replay, runs: replay.runs.map(named), standings: replay.standings.map(named) };
}
