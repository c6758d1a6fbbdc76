// A maze on a canvas. Everything is measured in device pixels, so that walls have sharp edges.

import { MazePicture } from "./maze_picture.js";
import { Painter } from "./painter.js";
import {
  SMALLEST_LANDMARK,
  drawFirstHalf,
  drawGround,
  drawPieces,
  drawPointers,
} from "./piece_drawing.js";
import { flag, token } from "./sprites.js";
import { BoardView, needsTurning } from "./board_view.js";

/** @import { Jump } from "./jumps.js" */
/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Look } from "../ui/looks.js" */
/** @import { Tile } from "../net/protocol.js" */
/**
 * @typedef {object} Scene
 * @property {KnownMaze} maze
 * @property {Tile | null} [focus] The tile to keep in view. Without it, the whole maze is shown.
 * @property {number} [zoom] With a focus, the least size of a tile in CSS pixels.
 * @property {Tile[]} [trail]
 * @property {Tile[]} [path]
 * @property {number} [collected] A bit for each pickup that has been touched.
 * @property {Tile | null} [cursor]
 * @property {Tile[]} [highlights] Tiles to draw the eye to.
 * @property {Jump[]} [jumps]
 * @property {import("./piece_drawing.js").FirstHalf | null} [firstHalf]
 * @property {{at: Tile, look: Look}[]} [racers] The last is on top.
 */

const SMALLEST_TOKEN = 14;
const DARK = matchMedia("(prefers-color-scheme: dark)");

export class Board extends HTMLElement {
  mayTurn = true;
  #canvas = document.createElement("canvas");
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #picture = new MazePicture();
  /** @type {Record<string, string>} */ #colours = {};
  /** @type {Scene | null} */ #scene = null;
  /** @type {BoardView | null} */ #view = null;
  #resizeObserver = new ResizeObserver(() => this.#refit());
  #onThemeChange = () => this.#refit();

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
    const { maze, focus, collected = 0, racers = [], highlights = [], jumps = [] } = scene;
    const colours = this.#colours;
    // The colours are read once the board is on the page, and it is drawn again then.
    if (!colours.wall) return;
    const view = (this.#view = new BoardView(this.#canvas, scene, this.mayTurn));
    const painter = new Painter(this.#pen, view);
    painter.tiles(this.#picture.of(maze, colours));
    drawGround(painter, maze);
    this.#drawRoutes(painter, scene);
    painter.line([maze.start, maze.start], colours.good, 0.55);
    painter.sprite(flag(view.sizeOf(1.1, SMALLEST_LANDMARK)), maze.goal);
    drawPieces(painter, maze, collected);
    if (scene.firstHalf) drawFirstHalf(painter, maze, scene.firstHalf);
    for (const jump of jumps) painter.jump(jump);
    for (const tile of highlights) painter.pulse(tile, colours.warning);
    const racerSize = view.sizeOf(1.1, SMALLEST_TOKEN);
    for (const { at, look } of racers) painter.sprite(token(look, racerSize), at);
    if (scene.cursor) painter.outline(scene.cursor, colours.warning);
    if (focus) drawPointers(painter, maze, collected);
  }

  /** @param {{clientX: number, clientY: number}} point @returns {Tile} It may be off the maze. */
  tileAt({ clientX, clientY }) {
    const [{ left, top }, density] = [this.getBoundingClientRect(), devicePixelRatio];
    return this.#view?.tileAt((clientX - left) * density, (clientY - top) * density) ?? [-1, -1];
  }

  /** The centre of a tile in the window, once the board has been drawn. @param {Tile} tile */
  pointOf(tile) {
    if (!this.#view) return null;
    const [{ left, top }, [x, y]] = [this.getBoundingClientRect(), this.#view.centre(tile)];
    return { x: left + x / devicePixelRatio, y: top + y / devicePixelRatio };
  }

  #refit() {
    this.#canvas.width = Math.round(this.clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(this.clientHeight * devicePixelRatio);
    const theme = getComputedStyle(this);
    for (const name of ["fog", "floor", "wall", "ice", "sand", "trail", "path", "good", "warning"])
      this.#colours[name] = theme.getPropertyValue(`--${name}`).trim();
    if (this.#scene) this.draw(this.#scene);
  }

  /** @param {Painter} painter @param {Scene} scene */
  #drawRoutes(painter, { maze, focus, trail = [], path = [] }) {
    const [colours, line] = [this.#colours, maze.withEntrances(path)];
    painter.line(maze.withEntrances(trail), colours.trail, path.length && !focus ? 0.6 : 0.2);
    if (!maze.changesSteps) return painter.line(line, colours.path, focus ? 0.36 : 0.26);
    // In the dark theme the path is as pale as ice, so there it needs an edge.
    if (maze.pieces.ice.length) painter.line(line, colours.floor, 0.3);
    painter.line(line, colours.path, 0.18);
    painter.arrowheads(line, maze.pieces.ice.length ? colours.wall : colours.path);
  }
}

customElements.define("maze-board", Board);
