// A maze being edited, with its history.

import { KnownMaze } from "./known_maze.js";
import { same } from "./movement.js";
import { LIMITS, add, clear, kindAt, turnGate } from "./placing.js";

/** @import { MazeData, Tile } from "../net/protocol.js" */

const UNDO_DEPTH = 200;

export class Draft {
  /** @type {string[]} */ past = [];
  /** @type {string[]} */ future = [];
  /** @type {import("./piece_drawing.js").FirstHalf | null} Kept out of the maze until it is whole. */
  firstHalf = null;

  /** @param {MazeData} layout */
  constructor(layout) {
    this.maze = new KnownMaze(layout);
    this.committed = JSON.stringify(this.maze.layout());
  }

  /** @param {MazeData} layout */
  replace(layout) {
    this.maze = new KnownMaze(layout);
    this.firstHalf = null;
  }

  /** @param {Tile} tile @param {boolean} isWall */
  paintWall(tile, isWall) {
    if (!this.#isFree(tile)) return;
    if (isWall) clear(this.maze, tile);
    this.maze.learn(tile, isWall);
  }

  /** Walls are left alone, so that a drag across a rink keeps its rocks.
   * @param {Tile} tile @param {boolean} isIce */
  paintIce(tile, isIce) {
    if (!this.#isFree(tile) || this.maze.isWall(tile)) return;
    if (isIce) add(this.maze, "ice", [tile]);
    else clear(this.maze, tile);
  }

  /** @param {Tile} tile */
  erase(tile) {
    if (kindAt(this.maze, tile)) clear(this.maze, tile);
  }

  /** @param {"start" | "goal"} end @param {Tile} tile */
  move(end, tile) {
    clear(this.maze, tile);
    this.maze[end] = tile;
  }

  /** Places a piece, or half of a pair. One of the same kind is turned if it can be, or removed.
   * @param {keyof typeof LIMITS} kind @param {Tile} tile
   * @returns {string | void} Why nothing could be done, if so. */
  place(kind, tile) {
    const { maze, firstHalf } = this;
    const { most, plural } = LIMITS[kind];
    if (!firstHalf && kindAt(maze, tile) === kind)
      return kind === "gates" ? turnGate(maze, tile) : clear(maze, tile);
    if (!this.#isFree(tile)) return "That tile is taken: a piece needs one of its own.";
    if (maze.pieces[kind].length >= most)
      return `A maze has at most ${most} ${plural}: erase one to make room.`;
    this.firstHalf = null;
    if (kind !== "doors" && kind !== "portals") add(maze, kind, [tile]);
    else if (!firstHalf) this.firstHalf = { kind, at: tile };
    else if (!same(firstHalf.at, tile)) add(maze, kind, [firstHalf.at, tile]);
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

  /** Whether the tile holds nothing, or only ice, which gives way to anything. @param {Tile} tile */
  #isFree(tile) {
    const { maze } = this;
    if (!maze.holds(tile) || same(tile, maze.start) || same(tile, maze.goal)) return false;
    return (kindAt(maze, tile) ?? "ice") === "ice";
  }
}
