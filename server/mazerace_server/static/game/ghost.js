// A run from an earlier race, to race against.

import { api } from "../net/server.js";
import { KnownMaze } from "./known_maze.js";
import { RecordedRun } from "./recorded_run.js";

/** @import { Layout, MazeData, Replay, Run } from "../net/protocol.js" */

export class Ghost extends RecordedRun {
  #maze;

  /** @param {Replay} replay @param {Run} run */
  constructor({ maze, settings, standings }, run) {
    const known = new KnownMaze(maze);
    super(known, run, settings.pace);
    this.#maze = known;
    this.hints = run.hints_at_ms.length;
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
}

/** @param {string} name A race's id and a racer's, joined by a hyphen. */
export async function fetchGhost(name) {
  const [race, id] = name.split("-");
  /** @type {Replay} */
  const replay = await api(`races/${encodeURIComponent(race)}/replay`);
  const run = replay.runs.find((it) => it.id === Number(id));
  return run ? new Ghost(replay, run) : null;
}
