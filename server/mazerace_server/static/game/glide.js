// A racer as drawn: sliding along the corridors to where it really is.

import { same } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Tile } from "../net/protocol.js" */

const LONGEST_WALK = 8;

export class Glide {
  /** @type {Tile[]} */ #ahead = [];
  #maze;

  /** @param {KnownMaze} maze @param {Tile} tile */
  constructor(maze, tile) {
    this.#maze = maze;
    this.target = tile;
    /** @type {Tile} Between tiles while moving. */
    this.shown = tile;
  }

  /** @param {Tile} tile */
  aim(tile) {
    if (same(tile, this.target)) return;
    const walk = this.#maze.shortWalk(this.target, tile, LONGEST_WALK - this.#ahead.length);
    if (walk) this.#ahead.push(...walk);
    else [this.shown, this.#ahead] = [tile, []];
    this.target = tile;
  }

  /** The further behind, the faster. @param {number} tilesAtPace */
  slide(tilesAtPace) {
    let reach = tilesAtPace * (0.85 + 0.15 * this.#ahead.length);
    while (this.#ahead.length) {
      const [[row, col], next] = [this.shown, this.#ahead[0]];
      const gap = Math.hypot(next[0] - row, next[1] - col);
      if (gap > reach) {
        const share = reach / gap;
        this.shown = [row + (next[0] - row) * share, col + (next[1] - col) * share];
        return;
      }
      reach -= gap;
      this.shown = next;
      this.#ahead.shift();
    }
  }
}
