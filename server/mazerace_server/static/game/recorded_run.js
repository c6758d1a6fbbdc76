// A recorded run laid on its maze, for replays and ghosts.

import { JUMP_MS, partWay } from "./jumps.js";
import { Movement } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Run, Tile } from "../net/protocol.js" */

export class RecordedRun {
  #movement;
  #times;
  #stepMs;

  /** @param {KnownMaze} maze @param {Pick<Run, "id" | "name" | "route" | "gaps_ms" | "lag_ms">} run @param {number} pace */
  constructor(maze, run, pace) {
    this.run = run;
    this.#movement = new Movement(maze);
    this.states = this.#movement.statesAlong(run.route);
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
      if (this.#times[middle] <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** When this many steps had been taken. @param {number} steps */
  timeOf(steps) {
    return steps ? (this.#times[steps - 1] ?? this.length) : 0;
  }

  /** Just before a step, this is partway between two tiles. @param {number} ms @returns {Tile} */
  placeAt(ms) {
    const steps = this.stepsBy(ms);
    const [here, after] = this.path.slice(steps, steps + 2);
    if (!after) return here;
    const share = Math.max(0, 1 - (this.#times[steps] - ms) / this.#stepMs);
    return partWay(here, this.#movement.twinOf(after) ?? after, share);
  }

  /** The latest jump, while it is still to be shown. @param {number} ms */
  jumpAt(ms) {
    for (let steps = this.stepsBy(ms); steps > 0; steps--) {
      const [to, ageMs] = [this.path[steps], ms - this.#times[steps - 1]];
      if (ageMs >= JUMP_MS) break;
      const from = this.#movement.twinOf(to);
      if (from) return { from, to, ageMs };
    }
    return null;
  }

  /** The tiles walked so far, ending where the racer is drawn. @param {number} ms */
  trailAt(ms) {
    return [...this.path.slice(0, this.stepsBy(ms) + 1), this.placeAt(ms)];
  }
}
