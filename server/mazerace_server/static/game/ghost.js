// A run from an earlier race, to race against.

import { api } from "../net/server.js";
import { KnownMaze } from "./known_maze.js";
import { RecordedRun } from "./recorded_run.js";

/** @import { Layout, MazeData, Replay, Results, Run } from "../net/protocol.js" */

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
  /** @type {Replay} */
  const replay = await api(`races/${encodeURIComponent(race)}/replay`);
  const run = replay.runs.find((it) => it.id === Number(id));
  return run ? new Ghost({ ...replay, pace: replay.settings.pace }, run) : null;
}
