// The canvas. Everything is measured in device pixels, so that walls have sharp edges.

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Look } from "./looks.js" */
/** @import { Tile } from "./protocol.js" */
/**
 * @typedef {object} Scene
 * @property {KnownMaze} maze
 * @property {Tile | null} focus What to keep in view; null shows the whole maze, however small.
 * @property {Tile[]} trail
 * @property {Tile[]} path
 * @property {{at: Tile, look: Look}[]} racers The last is on top.
 */

// In CSS pixels: a maze is fitted whole down to the smallest tile, and scrolls beyond that.
const [SMALLEST_TILE, SCROLLING_TILE, LARGEST_TILE] = [8.5, 22, 48];
const INK = "#14141f";

export class Board {
  #canvas;
  #pen;
  #tile = 1;
  #left = 0;
  #top = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Scene} scene */
  draw({ maze, focus, trail, path, racers }) {
    const theme = getComputedStyle(this.#canvas);
    /** @param {string} name */
    const colour = (name) => theme.getPropertyValue(`--${name}`);
    this.#frame(maze, focus);
    this.#tiles(maze, colour);
    this.#line(trail, colour("trail"), focus ? 0.16 : 0.55, focus ? 0.75 : 0.55);
    this.#line(path, colour("path"), focus ? 0.36 : 0.26, 1);
    this.#disc(maze.start, 0.26, colour("good"));
    this.#flag(maze.goal);
    for (const { at, look } of racers) this.#racer(at, look);
    if (focus) this.#pointTo(maze.goal);
  }

  /** Size the canvas and its tiles, and aim the camera.
   * @param {KnownMaze} maze @param {Tile | null} focus */
  #frame(maze, focus) {
    const [canvas, density] = [this.#canvas, devicePixelRatio];
    const box = canvas.getBoundingClientRect();
    const [width, height] = [Math.round(box.width * density), Math.round(box.height * density)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const fitting = Math.min(width / maze.width, height / maze.height, LARGEST_TILE * density);
    const scrolls = focus && fitting < SMALLEST_TILE * density;
    const tile = (this.#tile = Math.max(
      1,
      Math.floor(scrolls ? SCROLLING_TILE * density : fitting),
    ));
    /** @type {(view: number, tiles: number, at: number) => number} */
    const offset = (view, tiles, at) => {
      const spare = view - tiles * tile;
      const following = Math.max(spare, Math.min(0, view / 2 - (at + 0.5) * tile));
      return Math.round(spare >= 0 ? spare / 2 : following);
    };
    this.#left = offset(width, maze.width, focus?.[1] ?? 0);
    this.#top = offset(height, maze.height, focus?.[0] ?? 0);
    this.#pen.clearRect(0, 0, width, height);
  }

  /** @param {KnownMaze} maze @param {(name: string) => string} colour */
  #tiles(maze, colour) {
    const [pen, tile, left, top] = [this.#pen, this.#tile, this.#left, this.#top];
    const [walls, fog] = [new Path2D(), new Path2D()];
    const lastRow = Math.min(maze.height, (this.#canvas.height - top) / tile);
    const lastCol = Math.min(maze.width, (this.#canvas.width - left) / tile);
    for (let row = Math.max(0, Math.floor(-top / tile)); row < lastRow; row++)
      for (let col = Math.max(0, Math.floor(-left / tile)); col < lastCol; col++) {
        const shape = maze.isWall([row, col]) ? walls : maze.isKnown([row, col]) ? null : fog;
        shape?.rect(left + col * tile, top + row * tile, tile, tile);
      }
    pen.save();
    pen.beginPath();
    pen.roundRect(left, top, maze.width * tile, maze.height * tile, tile * 0.6);
    pen.clip();
    pen.fillStyle = colour("floor");
    pen.fill();
    pen.fillStyle = colour("fog");
    pen.fill(fog);
    pen.fillStyle = colour("wall");
    pen.fill(walls);
    pen.restore();
  }

  /** @param {Tile} tile @returns {[number, number]} */
  #centre([row, col]) {
    return [this.#left + (col + 0.5) * this.#tile, this.#top + (row + 0.5) * this.#tile];
  }

  /** @param {Tile[]} tiles @param {string} colour @param {number} width @param {number} opacity */
  #line(tiles, colour, width, opacity) {
    const pen = this.#pen;
    pen.beginPath();
    tiles.forEach((tile, index) => {
      const [row, col] = tiles[index - 1] ?? tile;
      // A trail has a gap where the connection had one.
      if (Math.abs(tile[0] - row) + Math.abs(tile[1] - col) > 1) pen.moveTo(...this.#centre(tile));
      pen.lineTo(...this.#centre(tile));
    });
    Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: colour });
    Object.assign(pen, { lineWidth: Math.max(1.5, width * this.#tile), globalAlpha: opacity });
    pen.stroke();
    pen.globalAlpha = 1;
  }

  /** @param {Tile} at @param {number} radius @param {string} colour */
  #disc(at, radius, colour) {
    const pen = this.#pen;
    pen.beginPath();
    pen.arc(...this.#centre(at), radius * this.#tile, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }

  /** @param {Tile} at */
  #flag(at) {
    const [x, y] = this.#centre(at).map((middle) => middle - this.#tile / 2);
    /** @param {number} index */
    const edge = (index) => Math.round((index * this.#tile) / 3);
    for (let row = 0; row < 3; row++)
      for (let col = 0; col < 3; col++) {
        this.#pen.fillStyle = (row + col) % 2 ? "#fff" : INK;
        const [width, height] = [edge(col + 1) - edge(col), edge(row + 1) - edge(row)];
        this.#pen.fillRect(x + edge(col), y + edge(row), width, height);
      }
  }

  /** Never smaller than a fingertip can find. @param {Tile} at @param {Look} look */
  #racer(at, { glyph, colour }) {
    const radius = Math.max(0.46, (7 * devicePixelRatio) / this.#tile);
    this.#disc(at, radius + devicePixelRatio / this.#tile, INK);
    this.#disc(at, radius, colour);
    const font = `700 ${(glyph.length > 1 ? 1.1 : 1.4) * radius * this.#tile}px ui-monospace, monospace`;
    Object.assign(this.#pen, { font, fillStyle: INK, textAlign: "center", textBaseline: "middle" });
    this.#pen.fillText(glyph, ...this.#centre(at));
  }

  /** An arrow at the edge, while the goal is out of view. @param {Tile} goal */
  #pointTo(goal) {
    const [pen, { width, height }, size] = [this.#pen, this.#canvas, 14 * devicePixelRatio];
    const [x, y] = this.#centre(goal);
    if (x > 0 && x < width && y > 0 && y < height) return;
    /** @type {(value: number, span: number) => number} */
    const within = (value, span) => Math.min(Math.max(value, 1.5 * size), span - 1.5 * size);
    pen.translate(within(x, width), within(y, height));
    pen.rotate(Math.atan2(y - height / 2, x - width / 2));
    pen.scale(size, size);
    const arrow = new Path2D("M1 0 L-.8 .8 L-.4 0 L-.8 -.8 Z");
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 0.3 });
    pen.stroke(arrow);
    pen.fill(arrow);
    pen.resetTransform();
  }
}
