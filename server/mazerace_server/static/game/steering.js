// From presses to steps. The terminal's steering.py is held to the same cases: tests/cases/.

import { DIRECTIONS, OPPOSITE, neighbour } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Movement, State } from "./movement.js" */
/** @import { Direction } from "../net/protocol.js" */

/** One press runs along the corridor, round its bends, to the next decision. */
export class Running {
  /** @type {Direction | null} */ #heading = null;
  /** @type {Direction | null} A press made while running, kept for the next decision. */
  #turn = null;
  /** @type {State | null} The state before the run's latest step, once it has taken one. */
  #before = null;
  /** @type {Direction | null} The way that was pressed, until the run takes a bend. */
  #aim = null;

  /** @param {Movement} movement @param {KnownMaze} maze */
  constructor(movement, maze) {
    this.movement = movement;
    this.maze = maze;
  }

  get busy() {
    return this.#heading !== null;
  }

  /** @param {Direction} way @param {State} state */
  press(way, state) {
    // A slide can't be turned back, so any press waits for its end.
    if (state.heading) [this.#heading, this.#turn, this.#before] = [state.heading, way, state];
    else if (this.#heading && way !== OPPOSITE[this.#heading]) this.#turn = way;
    else if (this.movement.step(state, way)) {
      this.#heading = this.#aim = way;
      this.#turn = this.#before = null;
    }
  }

  stop() {
    this.#heading = this.#turn = this.#before = null;
  }

  copy() {
    const twin = new Running(this.movement, this.maze);
    [twin.#heading, twin.#turn, twin.#before] = [this.#heading, this.#turn, this.#before];
    twin.#aim = this.#aim;
    return twin;
  }

  /** Null while still busy means that the way on is hidden in fog. @param {State} state */
  nextStep(state) {
    const { movement, maze } = this;
    if (this.#heading && this.#before) {
      const back = OPPOSITE[this.#heading];
      const onward = DIRECTIONS.filter((way) => way !== back && movement.step(state, way));
      const isCorridor = onward.length === 1 && !movement.isStop(this.#before, state);
      const after = isCorridor && movement.step(state, onward[0]);
      if (after && onward[0] !== this.#aim) this.#aim = null;
      if (after && (this.#aim || !movement.needsAim(after))) this.#heading = onward[0];
      else if (onward.every((way) => maze.isKnown(neighbour(state.tile, way)))) {
        this.#heading = this.#aim = this.#turn && movement.step(state, this.#turn) && this.#turn;
        this.#turn = null;
      } else return null;
    }
    this.#before = state;
    return this.#heading;
  }
}

/** One press is one step. Presses wait their turn. */
export class Stepping {
  /** @type {Direction[]} */ #presses = [];

  /** @param {Movement} movement */
  constructor(movement) {
    this.movement = movement;
  }

  get busy() {
    return this.#presses.length > 0;
  }

  /** @param {Direction} way */
  press(way) {
    this.#presses.push(way);
  }

  stop() {
    this.#presses = [];
  }

  /** @param {State} state */
  nextStep(state) {
    while (this.#presses.length) {
      const way = this.#presses.shift();
      if (way && this.movement.step(state, way)) return way;
    }
    return null;
  }
}
