// A maze on the page. Everything is measured in device pixels, so that walls have sharp edges.

import { BoardView, needsTurning } from "./board_view.js";
import { MovingLayer } from "./moving_layer.js";
import { StillLayer } from "./still_layer.js";

/** @import { Jump } from "./jumps.js" */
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
 * @property {boolean} [isReview] The trail is drawn wide, to show on both sides of the path.
 * @property {{at: Tile, ways: Direction[], showsSwipe: boolean} | null} [lesson] How to steer.
 * @property {number} [collected] A bit for each pickup that has been touched.
 * @property {Tile | null} [cursor]
 * @property {Tile[]} [highlights] Tiles to draw the eye to.
 * @property {Jump[]} [jumps]
 * @property {import("./piece_drawing.js").FirstHalf | null} [firstHalf]
 * @property {{at: Tile, look: Look}[]} [racers] The last is on top.
 */

const COLOURS = ["fog", "floor", "wall", "ice", "sand", "trail", "path", "warning"];
const DARK = matchMedia("(prefers-color-scheme: dark)");

export class Board extends HTMLElement {
  /** An edited maze is never turned, and its walls fill their tiles. */
  isEdited = false;
  #layers = document.createElement("div");
  #still = new StillLayer();
  #moving = new MovingLayer();
  #size = { width: 0, height: 0 };
  #transform = "";
  /** @type {Record<string, string>} */ #colours = {};
  /** @type {KnownMaze | null} */ #shapedLike = null;
  /** @type {Scene | null} */ #scene = null;
  /** @type {BoardView | null} */ #view = null;
  #resizeObserver = new ResizeObserver(() => this.#refit());
  #onThemeChange = () => this.#refit();

  connectedCallback() {
    this.setAttribute("role", "img");
    this.setAttribute("aria-label", "The maze");
    this.#still.element.className = "still";
    this.#layers.append(this.#still.element, this.#moving.element);
    this.append(this.#layers);
    this.#resizeObserver.observe(this);
    DARK.addEventListener("change", this.#onThemeChange);
  }

  disconnectedCallback() {
    this.#resizeObserver.disconnect();
    DARK.removeEventListener("change", this.#onThemeChange);
  }

  /** @param {KnownMaze} maze */
  takeShapeOf(maze) {
    this.#shapedLike = maze;
    const sides = [maze.width, maze.height];
    this.style.aspectRatio = (needsTurning(maze) ? sides.reverse() : sides).join(" / ");
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    // The colours are read once the board is on the page, and it is drawn again then.
    if (!this.#colours.wall) return;
    const view = (this.#view = new BoardView(this.#size, scene, !this.isEdited));
    const transform = `scale(${1 / devicePixelRatio}) translate(${view.left}px, ${view.top}px)`;
    if (transform !== this.#transform) this.#layers.style.transform = this.#transform = transform;
    this.#still.draw(view, scene, this.#colours, this.isEdited);
    this.#moving.draw(view, scene, this.#still.hasThinWalls);
  }

  get topRacer() {
    return this.#moving.topRacer;
  }

  /** The size of a tile in CSS pixels. */
  get tilePixels() {
    return (this.#view?.tileSize ?? 0) / devicePixelRatio;
  }

  /** @param {Direction} way */
  wayOnScreen(way) {
    return this.#view?.wayOnScreen(way) ?? way;
  }

  /** The focus that would move the view by some CSS pixels.
   * @param {number} across @param {number} down @returns {Tile} */
  centreMovedBy(across, down) {
    const [{ width, height }, density] = [this.#size, devicePixelRatio];
    return this.#view?.placeAt(width / 2 + across * density, height / 2 + down * density) ?? [0, 0];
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
    // Turning a phone can turn the maze. Resizing here would upset the observer that called us.
    requestAnimationFrame(() => this.#shapedLike && this.takeShapeOf(this.#shapedLike));
    const [width, height] = [this.clientWidth, this.clientHeight];
    this.#size = { width: width * devicePixelRatio, height: height * devicePixelRatio };
    const theme = getComputedStyle(this);
    const read = (/** @type {string} */ name) => theme.getPropertyValue(`--${name}`).trim();
    this.#colours = Object.fromEntries(COLOURS.map((name) => [name, read(name)]));
    if (this.#scene) this.draw(this.#scene);
  }
}

customElements.define("maze-board", Board);
