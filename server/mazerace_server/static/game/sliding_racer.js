// Where a racer is drawn. It slides along the corridors towards the tile that it is really on.

import { same } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Tile } from "../net/protocol.js" */

const LONGEST_WALK = 8;

export class SlidingRacer {
  /** @type {Tile[]} */ #queued = [];
  #maze;

  /** @param {KnownMaze} maze @param {Tile} tile */
  constructor(maze, tile) {
    this.#maze = maze;
    this.target = tile;
    /** @type {Tile} Between tiles while moving. */
    this.shown = tile;
  }

  /** @param {Tile} tile */
  moveTo(tile) {
    if (same(tile, this.target)) return;
    const walk = this.#maze.shortWalk(this.target, tile, LONGEST_WALK - this.#queued.length);
    if (walk) this.#queued.push(...walk);
    else [this.shown, this.#queued] = [tile, []];
    this.target = tile;
  }

  /** Slides faster when more tiles are queued, so as to catch up. @param {number} tilesAtPace */
  slide(tilesAtPace) {
    let reach = tilesAtPace * (0.85 + 0.15 * this.#queued.length);
    while (this.#queued.length) {
      const [[row, col], next] = [this.shown, this.#queued[0]];
      const gap = Math.hypot(next[0] - row, next[1] - col);
      if (gap > reach) {
        const share = reach / gap;
        this.shown = [row + (next[0] - row) * share, col + (next[1] - col) * share];
        return;
      }
      reach -= gap;
      this.shown = next;
      this.#queued.shift();
    }
  }
}
