// What we know of the maze: all of it or, in fog, what we have been shown.

import { DIRECTIONS, Movement, neighbour, piecesOf, same } from "./movement.js";

/** @import { Layout, MazeData, Tile } from "../net/protocol.js" */

export const [FOG, FLOOR, WALL] = [0, 1, 2];

export class KnownMaze {
  /** Counts changes, so that a picture of the maze knows when it is stale. */
  revision = 0;

  /** @param {MazeData & Partial<Layout> | Layout} layout */
  constructor(layout) {
    const { start, goal, rows, width, height } = layout;
    this.start = start;
    this.goal = goal;
    this.pieces = piecesOf(layout);
    this.width = width ?? rows?.[0].length ?? 0;
    this.height = height ?? rows?.length ?? 0;
    this.tiles = rows
      ? Uint8Array.from(rows.join(""), (symbol) => (symbol === "#" ? WALL : FLOOR))
      : new Uint8Array(this.width * this.height);
  }

  /** @returns {MazeData} */
  layout() {
    const { start, goal, pieces, width } = this;
    const symbols = Array.from(this.tiles, (tile) => (tile === WALL ? "#" : ".")).join("");
    const rows = Array.from({ length: this.height }, (_, row) =>
      symbols.slice(row * width, (row + 1) * width),
    );
    return { rows, start, goal, ...pieces };
  }

  /** @param {Tile} tile */
  index([row, col]) {
    return row * this.width + col;
  }

  /** @param {Tile} tile */
  holds([row, col]) {
    return row >= 0 && row < this.height && col >= 0 && col < this.width;
  }

  /** A tile still in fog is taken for floor. @param {Tile} tile */
  isWall(tile) {
    return !this.holds(tile) || this.tiles[this.index(tile)] === WALL;
  }

  /** @param {Tile} tile */
  isKnown(tile) {
    return !this.holds(tile) || this.tiles[this.index(tile)] !== FOG;
  }

  /** @param {Tile} tile @param {boolean} isWall */
  learn(tile, isWall) {
    this.tiles[this.index(tile)] = isWall ? WALL : FLOOR;
    this.revision++;
  }

  /** Steps from `origin` by tile index, out to `limit`. @param {Tile} origin */
  distances(origin, limit = Infinity) {
    const steps = new Map([[this.index(origin), 0]]);
    const queue = [origin];
    for (const tile of queue) {
      const further = (steps.get(this.index(tile)) ?? 0) + 1;
      if (further > limit) break;
      for (const way of DIRECTIONS) {
        const onward = neighbour(tile, way);
        if (this.isWall(onward) || steps.has(this.index(onward))) continue;
        steps.set(this.index(onward), further);
        queue.push(onward);
      }
    }
    return steps;
  }

  /** The tiles after `from` on a walk of at most `limit` steps, or null.
   * @param {Tile} from @param {Tile} to @param {number} limit */
  shortWalk(from, to, limit) {
    if (limit > 0 && Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) === 1) return [to];
    const steps = this.distances(to, limit);
    /** @param {Tile} tile */
    const left = (tile) => steps.get(this.index(tile)) ?? Infinity;
    if (left(from) === Infinity) return null;
    const walk = [];
    let at = from;
    while (!same(at, to)) {
      const floors = DIRECTIONS.map((way) => neighbour(at, way)).filter((it) => !this.isWall(it));
      at = floors.sort((a, b) => left(a) - left(b))[0];
      walk.push(at);
    }
    return walk;
  }

  /** The start, then the tile after each of a route's letters. @param {string} route */
  pathOf(route) {
    return new Movement(this).statesAlong(route).map(({ tile }) => tile);
  }
}
