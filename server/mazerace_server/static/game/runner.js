// Your own racer: stepping at pace, ahead of the server, and corrected by it.
// The constants are those of the terminal's runner.py, which gives the reasons.

import { Movement, same } from "./movement.js";
import { Running, Stepping } from "./steering.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { State } from "./movement.js" */
/** @import { Direction, Move, Tile } from "../net/protocol.js" */

const CATCH_UP_MS = 250;
const AHEAD = 0.7;

export class Runner {
  /** @type {Move[]} */ unconfirmed = [];
  /** @type {Direction | null} */ lastPress = null;
  presses = 0;
  #dueAt = -Infinity;
  #seq = 0;
  #maze;
  #steering;
  #pace;

  /** @param {KnownMaze} maze @param {number} pace @param {boolean} oneStep */
  constructor(maze, pace, oneStep) {
    this.movement = new Movement(maze);
    /** The start, then the state after each step. The last few are only predicted. */
    this.states = [this.movement.start];
    this.#maze = maze;
    this.#steering = oneStep ? new Stepping(this.movement) : new Running(this.movement, maze);
    this.#pace = pace;
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  get busy() {
    return this.#steering.busy || this.state.heading !== null;
  }

  /** A held key neither queues up nor passes a junction.
   * @param {Direction} way @param {number} now @param {boolean} held */
  press(way, now, held) {
    this.lastPress = way;
    if (!held) this.presses++;
    if (held && (this.busy || !this.#movesWhileHeld())) return;
    if (!this.busy) this.#dueAt = Math.max(this.#dueAt, now);
    this.#steering.press(way, this.state);
  }

  /** Take the steps that are due, and return them for sending. @param {number} now */
  advance(now) {
    const before = this.unconfirmed.length;
    const mostAhead = Math.max(2, Math.floor(this.#pace * AHEAD));
    while (now >= this.#dueAt && this.unconfirmed.length < mostAhead) {
      if (this.movement.isFinished(this.state)) this.#steering.stop();
      const dir = this.state.heading ?? this.#steering.nextStep(this.state);
      if (!dir) break;
      this.#predict(dir);
      this.#dueAt = Math.max(this.#dueAt, now - CATCH_UP_MS) + 1000 / this.#pace;
      this.unconfirmed.push({ type: "move", seq: ++this.#seq, dir });
    }
    return this.unconfirmed.slice(before);
  }

  /** The server has handled moves up to `seq`, which left us on `tile`.
   * @param {number} seq @param {Tile} tile */
  confirm(seq, tile) {
    this.#forgetMovesTo(seq);
    const handled = this.states.length - this.unconfirmed.length;
    if (same(this.states[handled - 1].tile, tile)) return;
    // The last of them was refused, and so didn't happen.
    const last = Math.max(0, handled - 2);
    this.#goOnFrom([...this.states.slice(0, last), { ...this.states[last], tile }]);
  }

  /** On joining or coming back: the server has handled moves up to `seq`, and has `route`.
   * @param {number} seq @param {string} route */
  resume(seq, route) {
    this.#forgetMovesTo(seq);
    this.#goOnFrom(this.movement.statesAlong(route));
  }

  /** @param {number} seq */
  #forgetMovesTo(seq) {
    this.#seq = Math.max(this.#seq, seq);
    this.unconfirmed = this.unconfirmed.filter((move) => move.seq > seq);
  }

  /** @param {State[]} confirmed */
  #goOnFrom(confirmed) {
    const predicted = this.state;
    this.states = confirmed;
    for (const { dir } of this.unconfirmed) this.#predict(dir);
    if (!same(this.state.tile, predicted.tile)) this.#steering.stop();
  }

  /** @param {Direction} way */
  #predict(way) {
    this.states.push(this.movement.step(this.state, way) ?? this.state);
  }

  /** In open ground every tile is a junction, so there a held key has to keep going. */
  #movesWhileHeld() {
    const [row, col] = this.state.tile;
    /** @param {Tile} tile */
    const isFloor = (tile) => this.#maze.isKnown(tile) && !this.#maze.isWall(tile);
    /** @type {(r: number, c: number) => boolean} */
    const isOpenCorner = (r, c) => isFloor([r, c]) && isFloor([row, c]) && isFloor([r, col]);
    if (this.#steering instanceof Stepping) return true;
    if (this.#maze.pieces.ice.length) return false; // It would set off on another slide.
    return [row - 1, row + 1].some((r) => isOpenCorner(r, col - 1) || isOpenCorner(r, col + 1));
  }
}
