// A maze being edited, with its history.

import { KnownMaze } from "./known_maze.js";
import { same } from "./movement.js";

/** @import { MazeData, Tile } from "../net/protocol.js" */

const UNDO_DEPTH = 200;
export const MAX_CHECKPOINTS = 6;

export class Draft {
  /** @type {string[]} */ past = [];
  /** @type {string[]} */ future = [];

  /** @param {MazeData} layout */
  constructor(layout) {
    this.maze = new KnownMaze(layout);
    this.committed = JSON.stringify(this.maze.layout());
  }

  /** @param {MazeData} layout */
  replace(layout) {
    this.maze = new KnownMaze(layout);
  }

  /** @param {Tile} tile @param {boolean} isWall */
  paint(tile, isWall) {
    const { maze } = this;
    if (
      maze.holds(tile) &&
      ![maze.start, maze.goal, ...maze.pieces.checkpoints].some((it) => same(it, tile))
    )
      maze.learn(tile, isWall);
  }

  /** @param {"start" | "goal"} end @param {Tile} tile */
  move(end, tile) {
    this.#clear(tile);
    this.maze[end] = tile;
  }

  /** False if that would be one too many. @param {Tile} tile */
  toggleCheckpoint(tile) {
    const { maze } = this;
    const isTaken = [maze.start, maze.goal, ...maze.pieces.checkpoints].some((it) =>
      same(it, tile),
    );
    if (!isTaken && maze.pieces.checkpoints.length >= MAX_CHECKPOINTS) return false;
    this.#clear(tile);
    if (!isTaken) maze.pieces.checkpoints.push(tile);
    return true;
  }

  /** Makes the edits since the last time one step of undo. */
  commit() {
    const now = JSON.stringify(this.maze.layout());
    if (now === this.committed) return;
    [this.past, this.future, this.committed] = [
      [...this.past, this.committed].slice(-UNDO_DEPTH),
      [],
      now,
    ];
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {string[]} ahead @param {string[]} behind */
  #travel(ahead, behind) {
    const wanted = ahead.pop();
    if (!wanted) return;
    behind.push(this.committed);
    this.replace(JSON.parse((this.committed = wanted)));
  }

  /** @param {Tile} tile */
  #clear(tile) {
    this.maze.learn(tile, false);
    this.maze.pieces.checkpoints = this.maze.pieces.checkpoints.filter((it) => !same(it, tile));
  }
}
