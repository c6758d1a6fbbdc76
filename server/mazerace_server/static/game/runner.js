// Your own racer: stepping at pace, ahead of the server, and corrected by it.
// The constants are those of the terminal's runner.py, which gives the reasons.

import { Running, Stepping, same, step } from "./rules.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Direction, Start, Tile } from "../net/protocol.js" */

const CATCH_UP_MS = 250;
const AHEAD = 0.7;

/** @type {(tiles: Tile[], tile: Tile) => Tile[]} */
const without = (tiles, tile) => tiles.filter((it) => !same(it, tile));

export class Runner {
  /** @type {{type: "move", seq: number, dir: Direction, to: Tile}[]} */ unconfirmed = [];
  #dueAt = -Infinity;
  #isAtStop = false;
  #unconfirmedCheckpoints;
  #maze;
  #steering;
  #pace;
  #seq;

  /** @param {KnownMaze} maze @param {Start} start @param {boolean} oneStep */
  constructor(maze, start, oneStep) {
    this.position = maze.start;
    /** Those still to be touched. */
    this.checkpoints = this.#unconfirmedCheckpoints = maze.checkpoints;
    this.#maze = maze;
    this.#steering = oneStep ? new Stepping(maze) : new Running(maze);
    this.#pace = start.pace;
    this.#seq = start.seq;
  }

  /** A held key neither queues up nor passes a junction.
   * @param {Direction} way @param {number} now @param {boolean} held */
  press(way, now, held) {
    if (held && (this.#steering.busy || !this.#movesWhileHeld())) return;
    if (!this.#steering.busy) this.#dueAt = Math.max(this.#dueAt, now);
    this.#steering.press(way, this.position);
  }

  /** Take the steps that are due, and return them for sending. @param {number} now */
  advance(now) {
    const before = this.unconfirmed.length;
    const mostAhead = Math.max(2, Math.floor(this.#pace * AHEAD));
    while (now >= this.#dueAt && this.unconfirmed.length < mostAhead) {
      if (same(this.position, this.#maze.goal) && !this.checkpoints.length) this.#steering.stop();
      const dir = this.#steering.nextStep(this.position, this.#isAtStop);
      if (!dir) break;
      this.position = step(this.#maze, this.position, dir);
      this.#isAtStop = [this.#maze.goal, ...this.checkpoints].some((it) => same(it, this.position));
      this.checkpoints = without(this.checkpoints, this.position);
      this.#dueAt = Math.max(this.#dueAt, now - CATCH_UP_MS) + 1000 / this.#pace;
      this.unconfirmed.push({ type: "move", seq: ++this.#seq, dir, to: this.position });
    }
    return this.unconfirmed.slice(before);
  }

  /** The server has handled moves up to `seq`, which left us `at`.
   * @param {number} seq @param {Tile} at */
  confirm(seq, at) {
    this.unconfirmed = this.unconfirmed.filter((move) => move.seq > seq);
    this.#seq = Math.max(this.#seq, seq);
    let position = at;
    this.checkpoints = this.#unconfirmedCheckpoints;
    for (const { dir } of this.unconfirmed) {
      position = step(this.#maze, position, dir);
      this.checkpoints = without(this.checkpoints, position);
    }
    if (!same(position, this.position)) this.#steering.stop();
    this.position = position;
  }

  /** @param {Tile} checkpoint */
  confirmCheckpoint(checkpoint) {
    this.#unconfirmedCheckpoints = without(this.#unconfirmedCheckpoints, checkpoint);
    this.checkpoints = without(this.checkpoints, checkpoint);
  }

  /** In open ground every tile is a junction, so there a held key has to keep going. */
  #movesWhileHeld() {
    const [row, col] = this.position;
    /** @param {Tile} tile */
    const isFloor = (tile) => this.#maze.isKnown(tile) && !this.#maze.isWall(tile);
    /** @type {(r: number, c: number) => boolean} */
    const isOpenCorner = (r, c) => isFloor([r, c]) && isFloor([row, c]) && isFloor([r, col]);
    return (
      this.#steering instanceof Stepping ||
      [row - 1, row + 1].some((r) => isOpenCorner(r, col - 1) || isOpenCorner(r, col + 1))
    );
  }
}
