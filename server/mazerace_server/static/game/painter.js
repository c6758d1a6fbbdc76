// Lines, sprites and marks, placed by tile on one frame of a board.

import { JUMP_MS, REDUCED_MOTION } from "./jumps.js";
import { PORTAL_COLOUR } from "./piece_sprites.js";
import { arrow } from "./sprites.js";

/** @import { Jump } from "./jumps.js" */
/** @import { BoardView } from "./board_view.js" */
/** @import { Tile } from "../net/protocol.js" */

const PULSE_MS = 900;
const TILES_AN_ARROWHEAD = 3;

/** @type {(a: Tile, b: Tile) => boolean} */
const areNeighbours = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) <= 1.01;

export class Painter {
  #pen;

  /** @param {CanvasRenderingContext2D} pen @param {BoardView} view */
  constructor(pen, view) {
    this.#pen = pen;
    this.view = view;
    Object.assign(pen, { lineCap: "round", lineJoin: "round", imageSmoothingEnabled: false });
    pen.clearRect(0, 0, view.width, view.height);
  }

  /** @param {HTMLCanvasElement} picture It has a pixel for each tile. */
  tiles(picture) {
    const { isTurned, tileSize, left, top } = this.view;
    const [straight, turned] = isTurned ? [0, tileSize] : [tileSize, 0];
    this.#pen.setTransform(straight, turned, turned, straight, left, top);
    this.#pen.drawImage(picture, 0, 0);
    this.#pen.resetTransform();
  }

  /** @param {Tile[]} tiles @param {string} colour @param {number} width In tiles. */
  line(tiles, colour, width) {
    const [pen, { view }] = [this.#pen, this];
    /** @type {Tile | null} */
    let last = null;
    pen.beginPath();
    for (const tile of tiles) {
      const [x, y] = view.centre(tile);
      if (!view.shows([x, y], view.tileSize)) continue;
      // A line has gaps where it leaves the view, and between tiles that aren't neighbours.
      if (last && areNeighbours(tile, last)) pen.lineTo(x + 0.01, y);
      else pen.moveTo(x, y);
      last = tile;
    }
    this.#stroke(colour, Math.max(1.5, width * view.tileSize));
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

  /** Draws the eye to a tile. @param {Tile} at @param {string} colour */
  pulse(at, colour) {
    const radius = this.view.sizeOf(0.95, 16);
    this.#circle(at, radius, colour);
    if (REDUCED_MOTION.matches) return;
    const share = (performance.now() % PULSE_MS) / PULSE_MS;
    this.#pen.globalAlpha = 1 - share;
    this.#circle(at, radius * (1 + share), colour);
    this.#pen.globalAlpha = 1;
  }

  /** A dotted line between the two portals, and a ring that closes on the far one.
   * @param {Jump} jump */
  jump({ from, to, ageMs }) {
    const [pen, { view }] = [this.#pen, this];
    const share = REDUCED_MOTION.matches ? 0.5 : ageMs / JUMP_MS;
    const width = view.sizeOf(0.22, 4);
    pen.globalAlpha = 1 - share ** 3;
    pen.beginPath();
    pen.moveTo(...view.centre(from));
    pen.lineTo(...view.centre(to));
    pen.setLineDash([width / 2, 2 * width]);
    this.#stroke(PORTAL_COLOUR, width);
    pen.setLineDash([]);
    this.#circle(to, view.sizeOf(0.9, 15) * (1 + 2.5 * (1 - share) ** 3), PORTAL_COLOUR);
    pen.globalAlpha = 1;
  }

  /** While the target is out of view, draws its sprite and an arrow at the edge of the board.
   * @param {Tile} target @param {HTMLCanvasElement} sprite */
  pointer(target, sprite) {
    const [pen, { width, height }, size] = [this.#pen, this.view, sprite.width];
    const [x, y] = this.view.centre(target);
    if (this.view.shows([x, y], 0)) return;
    /** @type {(value: number, span: number) => number} */
    const within = (value, span) => Math.min(Math.max(value, 1.6 * size), span - 1.6 * size);
    pen.translate(within(x, width), within(y, height));
    pen.drawImage(sprite, -size / 2, -size / 2);
    pen.rotate(Math.atan2(y - within(y, height), x - within(x, width)));
    pen.drawImage(arrow(size), size / 4, -size / 2);
    pen.resetTransform();
  }

  /** @param {Tile} at @param {number} radius @param {string} colour */
  #circle(at, radius, colour) {
    this.#pen.beginPath();
    this.#pen.arc(...this.view.centre(at), radius, 0, 2 * Math.PI);
    this.#stroke(colour, this.view.sizeOf(0.12, 3));
  }

  /** @param {string} strokeStyle @param {number} lineWidth */
  #stroke(strokeStyle, lineWidth) {
    Object.assign(this.#pen, { strokeStyle, lineWidth });
    this.#pen.stroke();
  }
}
