// A maze on a canvas. Everything is measured in device pixels, so that walls have sharp edges.

import { arrow, flag, checkpoint, token } from "./sprites.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Look } from "../ui/looks.js" */
/** @import { Direction, Tile } from "../net/protocol.js" */
/**
 * @typedef {object} Scene
 * @property {KnownMaze} maze
 * @property {Tile | null} [focus] The tile to keep in view. Without it, the whole maze is shown.
 * @property {number} [zoom] With a focus, the least size of a tile in CSS pixels.
 * @property {Tile[]} [trail]
 * @property {Tile[]} [path]
 * @property {number} [collected] A bit for each pickup that has been touched.
 * @property {Tile | null} [cursor]
 * @property {{at: Tile, look: Look}[]} [racers] The last is on top.
 */

// These sizes are in CSS pixels. A maze that doesn't fit at SMALLEST_TILE scrolls instead.
const [SMALLEST_TILE, CRAMPED_TILE, SCROLLING_TILE, LARGEST_TILE] = [7.5, 16, 22, 56];
const [SMALLEST_TOKEN, SMALLEST_LANDMARK, POINTER] = [14, 18, 22];
const DARK = matchMedia("(prefers-color-scheme: dark)");

/** On a phone held upright, a wide maze is drawn with its rows as columns, for larger tiles.
 * @param {KnownMaze} maze */
const needsTurning = ({ width, height }) =>
  innerHeight > 1.3 * innerWidth && width > height && innerWidth < CRAMPED_TILE * width;

/** @type {Record<Direction, Direction>} */
const TURNED = { up: "left", left: "up", down: "right", right: "down" };

/** Which way in the maze a direction on the screen is.
 * @param {KnownMaze} maze @param {Direction} way */
export const wayInMaze = (maze, way) => (needsTurning(maze) ? TURNED[way] : way);

export class Board extends HTMLElement {
  mayTurn = true;
  #isTurned = false;
  #canvas = document.createElement("canvas");
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** The maze at a pixel a tile, so that a frame costs the same at any size. */
  #picture = document.createElement("canvas");
  /** @type {unknown[]} */ #pictureInputs = [];
  /** @type {Record<string, string>} */ #colours = {};
  /** @type {Scene | null} */ #scene = null;
  #resizeObserver = new ResizeObserver(() => this.#refit());
  #onThemeChange = () => this.#refit();
  #tileSize = 1;
  #left = 0;
  #top = 0;

  connectedCallback() {
    this.#canvas.setAttribute("role", "img");
    this.#canvas.setAttribute("aria-label", "The maze");
    this.append(this.#canvas);
    this.#resizeObserver.observe(this);
    DARK.addEventListener("change", this.#onThemeChange);
  }

  disconnectedCallback() {
    this.#resizeObserver.disconnect();
    DARK.removeEventListener("change", this.#onThemeChange);
  }

  /** @param {KnownMaze} maze */
  takeShapeOf(maze) {
    const sides = [maze.width, maze.height];
    this.style.aspectRatio = (needsTurning(maze) ? sides.reverse() : sides).join(" / ");
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const { maze, focus, trail = [], path = [], collected = 0, racers = [] } = scene;
    // The colours are read once the board is on the page, and it is drawn again then.
    if (!this.#colours.wall) return;
    this.#layOut(scene);
    this.#drawTiles(maze);
    this.#drawLine(trail, "trail", path.length && !focus ? 0.6 : 0.2);
    this.#drawLine(path, "path", focus ? 0.36 : 0.26);
    this.#drawLine([maze.start, maze.start], "good", 0.55);
    const [landmark, racer] = [SMALLEST_LANDMARK, SMALLEST_TOKEN].map((least) =>
      Math.round(Math.max(1.1 * this.#tileSize, least * devicePixelRatio)),
    );
    this.#drawSprite(flag(landmark), maze.goal);
    for (const [index, it] of maze.pieces.checkpoints.entries())
      this.#drawSprite(checkpoint(!(collected & (1 << index)), landmark), it);
    for (const { at, look } of racers) this.#drawSprite(token(look, racer), at);
    if (scene.cursor) this.#outline(scene.cursor);
    const size = Math.round(POINTER * devicePixelRatio);
    const left = maze.pieces.checkpoints.filter((_, index) => !(collected & (1 << index)));
    if (focus && left.length) for (const it of left) this.#pointTo(it, checkpoint(true, size));
    else if (focus) this.#pointTo(maze.goal, flag(size));
  }

  /** @param {{clientX: number, clientY: number}} point @returns {Tile} It may be off the maze. */
  tileAt({ clientX, clientY }) {
    const box = this.getBoundingClientRect();
    const x = (clientX - box.left) * devicePixelRatio;
    const y = (clientY - box.top) * devicePixelRatio;
    return [
      Math.floor((y - this.#top) / this.#tileSize),
      Math.floor((x - this.#left) / this.#tileSize),
    ];
  }

  #refit() {
    this.#canvas.width = Math.round(this.clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(this.clientHeight * devicePixelRatio);
    const theme = getComputedStyle(this);
    for (const name of ["fog", "floor", "wall", "trail", "path", "good", "warning"])
      this.#colours[name] = theme.getPropertyValue(`--${name}`).trim();
    if (this.#scene) this.draw(this.#scene);
  }

  /** @param {Scene} scene */
  #layOut({ maze, focus, zoom }) {
    const [{ width, height }, density] = [this.#canvas, devicePixelRatio];
    this.#isTurned = this.mayTurn && needsTurning(maze);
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
    this.#tileSize = tile;
    this.#left = offset(width, cols, col);
    this.#top = offset(height, rows, row);
    this.#pen.clearRect(0, 0, width, height);
  }

  /** @param {KnownMaze} maze */
  #drawTiles(maze) {
    const wanted = [maze, maze.revision, this.#colours.wall];
    if (wanted.some((part, index) => part !== this.#pictureInputs[index])) {
      this.#pictureInputs = wanted;
      const image = new ImageData(maze.width, maze.height);
      const bytes = ["fog", "floor", "wall"].flatMap((name) =>
        [1, 3, 5, 7].map((at) => parseInt(`${this.#colours[name]}ff`.slice(at, at + 2), 16)),
      );
      const inks = new Uint32Array(Uint8Array.from(bytes).buffer);
      const pixels = new Uint32Array(image.data.buffer);
      for (let index = 0; index < pixels.length; index++) pixels[index] = inks[maze.tiles[index]];
      Object.assign(this.#picture, { width: maze.width, height: maze.height });
      this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    }
    const [straight, turned] = this.#isTurned ? [0, this.#tileSize] : [this.#tileSize, 0];
    this.#pen.imageSmoothingEnabled = false;
    this.#pen.setTransform(straight, turned, turned, straight, this.#left, this.#top);
    this.#pen.drawImage(this.#picture, 0, 0);
    this.#pen.resetTransform();
  }

  /** @param {Tile} tile @returns {Tile} */
  #asShown(tile) {
    return this.#isTurned ? [tile[1], tile[0]] : tile;
  }

  /** @param {Tile} tile @returns {[number, number]} */
  #centre(tile) {
    const [row, col] = this.#asShown(tile);
    return [this.#left + (col + 0.5) * this.#tileSize, this.#top + (row + 0.5) * this.#tileSize];
  }

  /** @param {[number, number]} point @param {number} margin */
  #isInView([x, y], margin) {
    const { width, height } = this.#canvas;
    return x > -margin && x < width + margin && y > -margin && y < height + margin;
  }

  /** @param {Tile[]} tiles @param {string} colour @param {number} width */
  #drawLine(tiles, colour, width) {
    const pen = this.#pen;
    /** @type {Tile | null} */
    let last = null;
    pen.beginPath();
    for (const tile of tiles) {
      const [x, y] = this.#centre(tile);
      if (!this.#isInView([x, y], this.#tileSize)) continue;
      // A line has gaps where it leaves the view, and between tiles that aren't neighbours.
      if (!last || Math.abs(tile[0] - last[0]) + Math.abs(tile[1] - last[1]) > 1.01)
        pen.moveTo(x, y);
      else pen.lineTo(x + 0.01, y);
      last = tile;
    }
    Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: this.#colours[colour] });
    pen.lineWidth = Math.max(1.5, width * this.#tileSize);
    pen.stroke();
  }

  /** @param {HTMLCanvasElement} sprite @param {Tile} at */
  #drawSprite(sprite, at) {
    const [[x, y], half] = [this.#centre(at), sprite.width / 2];
    if (this.#isInView([x, y], half))
      this.#pen.drawImage(sprite, Math.round(x - half), Math.round(y - half));
  }

  /** @param {Tile} at */
  #outline(at) {
    const [[x, y], tile] = [this.#centre(at), this.#tileSize];
    this.#pen.strokeStyle = this.#colours.warning;
    this.#pen.lineWidth = 2 * devicePixelRatio;
    this.#pen.strokeRect(x - tile / 2, y - tile / 2, tile, tile);
  }

  /** While the target is out of view, draws its sprite and an arrow at the edge of the board.
   * @param {Tile} target @param {HTMLCanvasElement} sprite */
  #pointTo(target, sprite) {
    const [pen, { width, height }, size] = [this.#pen, this.#canvas, sprite.width];
    const [x, y] = this.#centre(target);
    if (this.#isInView([x, y], 0)) return;
    /** @type {(value: number, span: number) => number} */
    const within = (value, span) => Math.min(Math.max(value, 1.6 * size), span - 1.6 * size);
    pen.translate(within(x, width), within(y, height));
    pen.drawImage(sprite, -size / 2, -size / 2);
    pen.rotate(Math.atan2(y - within(y, height), x - within(x, width)));
    pen.drawImage(arrow(size), size / 4, -size / 2);
    pen.resetTransform();
  }
}

customElements.define("maze-board", Board);
