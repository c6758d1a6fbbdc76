// A recorded run laid on its maze, for replays and ghosts.

import { Movement } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Run, Tile } from "../net/protocol.js" */

export class RecordedRun {
  #times;
  #stepMs;

  /** @param {KnownMaze} maze @param {Pick<Run, "id" | "name" | "route" | "gaps_ms" | "lag_ms">} run @param {number} pace */
  constructor(maze, run, pace) {
    this.run = run;
    this.states = new Movement(maze).statesAlong(run.route);
    this.path = this.states.map(({ tile }) => tile);
    // The round trip is taken off, as it was off the finish time.
    let sum = -run.lag_ms;
    this.#times = run.gaps_ms.map((gap) => Math.max(0, (sum += gap)));
    this.#stepMs = 1000 / pace;
    this.length = this.#times.at(-1) ?? 0;
  }

  /** @param {number} ms */
  stepsBy(ms) {
    let [low, high] = [0, this.#times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = this.#times[middle] <= ms ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** Between tiles, just before a step. @param {number} ms @returns {Tile} */
  placeAt(ms) {
    const steps = this.stepsBy(ms);
    const [here, next = here] = this.path.slice(steps, steps + 2);
    const share = Math.max(0, 1 - ((this.#times[steps] ?? Infinity) - ms) / this.#stepMs);
    return [here[0] + (next[0] - here[0]) * share, here[1] + (next[1] - here[1]) * share];
  }
}
