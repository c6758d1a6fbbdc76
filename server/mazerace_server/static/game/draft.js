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
    if (this.maze.holds(tile) && !this.#isTaken(tile)) this.maze.learn(tile, isWall);
  }

  /** @param {"start" | "goal"} end @param {Tile} tile */
  move(end, tile) {
    this.#clear(tile);
    this.maze[end] = tile;
  }

  /** Returns false if the maze has no room for another checkpoint. @param {Tile} tile */
  toggleCheckpoint(tile) {
    const { maze } = this;
    const isTaken = this.#isTaken(tile);
    if (!isTaken && maze.pieces.checkpoints.length >= MAX_CHECKPOINTS) return false;
    this.#clear(tile);
    if (!isTaken) maze.pieces.checkpoints.push(tile);
    return true;
  }

  /** Groups the edits since the last commit into one step of undo. */
  commit() {
    const now = JSON.stringify(this.maze.layout());
    if (now === this.committed) return;
    this.past = [...this.past, this.committed].slice(-UNDO_DEPTH);
    this.future = [];
    this.committed = now;
  }

  undo() {
    this.#restore(this.past, this.future);
  }

  redo() {
    this.#restore(this.future, this.past);
  }

  /** @param {string[]} from @param {string[]} to */
  #restore(from, to) {
    const wanted = from.pop();
    if (!wanted) return;
    to.push(this.committed);
    this.committed = wanted;
    this.replace(JSON.parse(wanted));
  }

  /** @param {Tile} tile */
  #isTaken(tile) {
    const { start, goal, pieces } = this.maze;
    return [start, goal, ...pieces.checkpoints].some((it) => same(it, tile));
  }

  /** @param {Tile} tile */
  #clear(tile) {
    this.maze.learn(tile, false);
    this.maze.pieces.checkpoints = this.maze.pieces.checkpoints.filter((it) => !same(it, tile));
  }
}
