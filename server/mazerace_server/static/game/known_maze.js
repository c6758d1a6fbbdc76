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

  /** Whether a step can do anything but move to the floor beside it. */
  get changesSteps() {
    const { doors, portals, gates, ice } = this.pieces;
    return doors.length + portals.length + gates.length + ice.length > 0;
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

  /** Steps from `origin` by tile index. @param {Tile} origin */
  distances(origin) {
    const steps = new Map([[this.index(origin), 0]]);
    const queue = [origin];
    for (const tile of queue) {
      const further = (steps.get(this.index(tile)) ?? 0) + 1;
      for (const way of DIRECTIONS) {
        const onward = neighbour(tile, way);
        if (this.isWall(onward) || steps.has(this.index(onward))) continue;
        steps.set(this.index(onward), further);
        queue.push(onward);
      }
    }
    return steps;
  }

  /** For drawing: a path, with the portal that was stepped on before each one that it came out of.
   * @param {Tile[]} path */
  withEntrances(path) {
    const { portals } = this.pieces;
    if (!portals.length) return path;
    return path.flatMap((tile) => {
      const pair = portals.find(([a, b]) => same(a, tile) || same(b, tile));
      return pair ? [pair[same(pair[0], tile) ? 1 : 0], tile] : [tile];
    });
  }

  /** The start, then the tile after each of a route's letters. @param {string} route */
  pathOf(route) {
    return new Movement(this).statesAlong(route).map(({ tile }) => tile);
  }
}
