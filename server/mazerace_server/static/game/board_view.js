// Where a maze's tiles fall on a board, in device pixels.

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Direction, Tile } from "../net/protocol.js" */

// These sizes are in CSS pixels. A maze that doesn't fit at SMALLEST_TILE scrolls instead.
const [SMALLEST_TILE, CRAMPED_TILE, SCROLLING_TILE, LARGEST_TILE] = [6.5, 16, 18, 56];
// The room that a piece at the very edge of a maze may need beyond it.
const MARGIN = 10;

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
   * @param {{width: number, height: number}} size
   * @param {{maze: KnownMaze, focus?: Tile | null, zoom?: number}} scene @param {boolean} mayTurn
   */
  constructor({ width, height }, { maze, focus, zoom }, mayTurn) {
    const density = devicePixelRatio;
    this.width = width;
    this.height = height;
    this.isTurned = mayTurn && needsTurning(maze);
    const [rows, cols] = this.asShown([maze.height, maze.width]);
    const [row, col] = this.asShown(focus ?? [0, 0]);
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
    this.mazeWidth = cols * tile;
    this.mazeHeight = rows * tile;
    this.margin = Math.ceil(MARGIN * density);
    this.left = offset(width, cols, col);
    this.top = offset(height, rows, row);
  }

  /** A view of one square, placed from the maze's corner.
   * @param {import("./square.js").Area} area @returns {BoardView} */
  part({ left, top, right, bottom }) {
    const place = { left: -left, top: -top, width: right - left, height: bottom - top };
    return Object.assign(Object.create(this), place);
  }

  /** A tile's centre, measured from the maze's corner.
   * @param {Tile} tile @returns {[number, number]} */
  fromCorner(tile) {
    const [row, col] = this.asShown(tile);
    return [(col + 0.5) * this.tileSize, (row + 0.5) * this.tileSize];
  }

  /** @param {Tile} tile @returns {[number, number]} */
  centre(tile) {
    const [x, y] = this.fromCorner(tile);
    return [this.left + x, this.top + y];
  }

  /** The opposite of `centre`. @param {number} x @param {number} y @returns {Tile} */
  placeAt(x, y) {
    const { left, top, tileSize } = this;
    return this.asShown([(y - top) / tileSize - 0.5, (x - left) / tileSize - 0.5]);
  }

  /** @param {number} x @param {number} y @returns {Tile} It may be off the maze. */
  tileAt(x, y) {
    const { left, top, tileSize } = this;
    return this.asShown([Math.floor((y - top) / tileSize), Math.floor((x - left) / tileSize)]);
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
  asShown(tile) {
    return this.isTurned ? [tile[1], tile[0]] : tile;
  }
}
