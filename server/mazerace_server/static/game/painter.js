// Lines, sprites and marks, placed by tile on a canvas.

/** @import { BoardView } from "./board_view.js" */
/** @import { Tile } from "../net/protocol.js" */

/** How much larger things are drawn between thin walls, where a corridor is wider than a tile. */
export const THIN_WALL_SCALE = 1.4;
const TILES_AN_ARROWHEAD = 3;

/** @type {(a: Tile, b: Tile) => boolean} */
const areNeighbours = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) <= 1.01;

export class Painter {
  #pen;

  /** @param {CanvasRenderingContext2D} pen @param {BoardView} view @param {boolean} hasThinWalls */
  constructor(pen, view, hasThinWalls) {
    this.scale = hasThinWalls ? THIN_WALL_SCALE : 1;
    this.#pen = pen;
    this.view = view;
    Object.assign(pen, { lineCap: "round", lineJoin: "round", imageSmoothingEnabled: false });
    pen.clearRect(0, 0, view.width, view.height);
  }

  /** @param {Tile[]} tiles @param {string} colour @param {number} width In tiles. */
  line(tiles, colour, width) {
    const [pen, { view }] = [this.#pen, this];
    /** @type {Tile | null} */
    let last = null;
    pen.beginPath();
    for (const tile of tiles) {
      const [x, y] = view.centre(tile);
      if (!view.shows([x, y], 2 * view.tileSize)) continue;
      // A line has gaps where it leaves the view, and between tiles that aren't neighbours.
      if (last && areNeighbours(tile, last)) pen.lineTo(x + 0.01, y);
      else pen.moveTo(x, y);
      last = tile;
    }
    this.#stroke(colour, Math.max(1.5, width * this.scale * view.tileSize));
  }

  /** Shows which way a line runs, for one that may cross itself or break off.
   * @param {Tile[]} tiles @param {string} colour */
  arrowheads(tiles, colour) {
    const [pen, { view }] = [this.#pen, this];
    pen.beginPath();
    for (let index = 1; index < tiles.length; index += TILES_AN_ARROWHEAD) {
      if (!areNeighbours(tiles[index - 1], tiles[index])) continue;
      const [[x, y], [toX, toY]] = [view.centre(tiles[index - 1]), view.centre(tiles[index])];
      pen.setTransform(toX - x, toY - y, y - toY, toX - x, x, y);
      pen.moveTo(0.35, -0.27);
      pen.lineTo(0.7, 0);
      pen.lineTo(0.35, 0.27);
    }
    pen.resetTransform();
    this.#stroke(colour, 0.13 * view.tileSize);
  }

  /** @param {HTMLCanvasElement} sprite @param {Tile} at */
  sprite(sprite, at) {
    const [[x, y], half] = [this.view.centre(at), sprite.width / 2];
    if (this.view.shows([x, y], half))
      this.#pen.drawImage(sprite, Math.round(x - half), Math.round(y - half));
  }

  /** @param {Tile} at @param {string} colour */
  outline(at, colour) {
    const [[x, y], tile] = [this.view.centre(at), this.view.tileSize];
    this.#pen.beginPath();
    this.#pen.rect(x - tile / 2, y - tile / 2, tile, tile);
    this.#stroke(colour, 2 * devicePixelRatio);
  }

  /** @param {string} strokeStyle @param {number} lineWidth */
  #stroke(strokeStyle, lineWidth) {
    Object.assign(this.#pen, { strokeStyle, lineWidth });
    this.#pen.stroke();
  }
}
