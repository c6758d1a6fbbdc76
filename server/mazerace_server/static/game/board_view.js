// Where a maze's tiles fall on a canvas, in device pixels.

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Direction, Tile } from "../net/protocol.js" */

// These sizes are in CSS pixels. A maze that doesn't fit at SMALLEST_TILE scrolls instead.
const [SMALLEST_TILE, CRAMPED_TILE, SCROLLING_TILE, LARGEST_TILE] = [7.5, 16, 22, 56];

/** On a phone held upright, a wide maze is drawn with its rows as columns, for larger tiles.
 * @param {KnownMaze} maze */
export const needsTurning = ({ width, height }) =>
  innerHeight > 1.3 * innerWidth && width > height && innerWidth < CRAMPED_TILE * width;

/** @type {Record<Direction, Direction>} */
const TURNED = { up: "left", left: "up", down: "right", right: "down" };

/** Which way in the maze a direction on the screen is.
 * @param {KnownMaze} maze @param {Direction} way */
export const wayInMaze = (maze, way) => (needsTurning(maze) ? TURNED[way] : way);

export class BoardView {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{maze: KnownMaze, focus?: Tile | null, zoom?: number}} scene @param {boolean} mayTurn
   */
  constructor({ width, height }, { maze, focus, zoom }, mayTurn) {
    const density = devicePixelRatio;
    this.width = width;
    this.height = height;
    this.isTurned = mayTurn && needsTurning(maze);
    const [rows, cols] = this.#asShown([maze.height, maze.width]);
    const [row, col] = this.#asShown(focus ?? [0, 0]);
    const fitting = Math.min(width / cols, height / rows, LARGEST_TILE * density);
    const scrolls = focus && fitting < (zoom ?? SMALLEST_TILE) * density;
    const tile = Math.max(1, Math.floor(scrolls ? (zoom ?? SCROLLING_TILE) * density : fitting));
    /** @type {(view: number, tiles: number, at: number) => number} */
    const offset = (view, tiles, at) => {
      const spare = view - tiles * tile;
      const following = Math.max(spare, Math.min(0, view / 2 - (at + 0.5) * tile));
      return Math.round(spare >= 0 ? spare / 2 : following);
    };
    this.tileSize = tile;
    this.left = offset(width, cols, col);
    this.top = offset(height, rows, row);
  }

  /** @param {Tile} tile @returns {[number, number]} */
  centre(tile) {
    const [row, col] = this.#asShown(tile);
    return [this.left + (col + 0.5) * this.tileSize, this.top + (row + 0.5) * this.tileSize];
  }

  /** @param {number} x @param {number} y @returns {Tile} It may be off the maze. */
  tileAt(x, y) {
    const { left, top, tileSize } = this;
    return this.#asShown([Math.floor((y - top) / tileSize), Math.floor((x - left) / tileSize)]);
  }

  /** @param {[number, number]} point @param {number} margin */
  shows([x, y], margin) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /** @param {Direction} way */
  wayOnScreen(way) {
    return this.isTurned ? TURNED[way] : way;
  }

  /** The size of something that spans `tiles`, but at least `least` CSS pixels.
   * @param {number} tiles @param {number} least */
  sizeOf(tiles, least) {
    return Math.round(Math.max(tiles * this.tileSize, least * devicePixelRatio));
  }

  /** @param {Tile} tile @returns {Tile} */
  #asShown(tile) {
    return this.isTurned ? [tile[1], tile[0]] : tile;
  }
}
