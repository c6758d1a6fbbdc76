// A reviewed maze over the whole window, to zoom into and drag about.

import { Board } from "../../game/board.js";
import { wayOfKey } from "../../game/input.js";
import { neighbour } from "../../game/movement.js";
import { fill, h } from "../../ui/dom.js";
import { button, buttons } from "../../ui/elements.js";

/** @import { Scene } from "../../game/board.js" */
/** @import { Tile } from "../../net/protocol.js" */

// The least size of a tile, in CSS pixels. The first shows the whole maze.
const ZOOMS = [0.1, 16, 28, 48];
const KEY_PIXELS = 60;

export class EnlargedMaze {
  element = h("dialog", { class: "enlarged", "aria-label": "The maze, enlarged" });
  #board = new Board();
  #zoom = 1;
  /** @type {Tile} */ #centre = [0, 0];
  /** @type {Tile[]} */ #highlights = [];
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    /** @type {{x: number, y: number} | null} */
    let last = null;
    this.#board.onpointerdown = ({ x, y, pointerId }) => {
      last = { x, y };
      this.#board.setPointerCapture(pointerId);
    };
    this.#board.onpointermove = ({ x, y, isPrimary }) => {
      if (!last || !isPrimary) return;
      this.#pan(last.x - x, last.y - y);
      last = { x, y };
    };
    this.#board.onlostpointercapture = () => (last = null);
    this.element.onkeydown = (event) => {
      event.stopPropagation(); // The room's own keys don't apply here.
      const way = wayOfKey(event);
      if (!way) return;
      event.preventDefault();
      const [down, across] = neighbour([0, 0], way);
      this.#pan(across * KEY_PIXELS, down * KEY_PIXELS);
    };
    this.element.onclose = () => fill(this.element);
  }

  /** @param {Tile} [tile] One to draw the eye to. */
  open(tile) {
    [this.#centre, this.#highlights] = [tile ?? this.#scene.maze.start, tile ? [tile] : []];
    const controls = buttons(
      button("Close", () => this.element.close(), "primary"),
      h("button", { "data-repeats": true, onclick: () => this.#zoomBy(-1) }, "Zoom out"),
      h("button", { "data-repeats": true, onclick: () => this.#zoomBy(1) }, "Zoom in"),
    );
    fill(this.element, this.#board, controls);
    this.element.showModal();
    this.#draw();
  }

  /** Passes over zooms at which the maze would be no different, since it fits. @param {number} change */
  #zoomBy(change) {
    const before = this.#board.tilePixels;
    while (ZOOMS[this.#zoom + change] && this.#board.tilePixels === before) {
      this.#zoom += change;
      this.#draw();
    }
  }

  /** @param {number} across @param {number} down */
  #pan(across, down) {
    this.#centre = this.#board.centreMovedBy(across, down);
    this.#draw();
  }

  #draw() {
    const view = { focus: this.#centre, zoom: ZOOMS[this.#zoom], highlights: this.#highlights };
    this.#board.draw({ ...this.#scene, ...view });
  }
}
