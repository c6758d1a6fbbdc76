// Hundreds of racers over a board. They are painted on one canvas, since an element for each,
// as the board itself uses, would be too slow.

import { token } from "../../../game/racer_sprites.js";
import { h } from "../../../ui/dom.js";

/** @import { Board } from "../../../game/board.js" */
/** @import { Tile } from "../../../net/protocol.js" */
/** @import { Look } from "../../../ui/looks.js" */

const SMALLEST_PIXELS = 16;
const MOST_AT_FULL_SIZE = 40;
// Turning by this for each racer spreads any number of them evenly round a tile's centre.
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export class Swarm {
  element = h("canvas", { class: "swarm", "aria-hidden": "true" });
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {{at: Tile, look: Look}[]} racers The last is on top. */
  draw(racers) {
    const [board, canvas] = [this.#board, this.element];
    const [origin, down, across] = [
      board.pointOf([0, 0]),
      board.pointOf([1, 0]),
      board.pointOf([0, 1]),
    ];
    const pen = canvas.getContext("2d");
    if (!origin || !down || !across || !pen) return;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    const scale = racers.length > MOST_AT_FULL_SIZE ? 0.8 : 1.3;
    const size = Math.round(Math.max(SMALLEST_PIXELS, scale * board.tilePixels));
    const spread = 0.4 * board.tilePixels;
    racers.forEach(({ at: [row, col], look }, index) => {
      const [angle, reach] = [index * GOLDEN_ANGLE, spread * Math.sqrt(index / racers.length)];
      /** @param {"x" | "y"} axis */
      const along = (axis) =>
        origin[axis] + row * (down[axis] - origin[axis]) + col * (across[axis] - origin[axis]);
      const x = along("x") - box.left + reach * Math.cos(angle) - size / 2;
      const y = along("y") - box.top + reach * Math.sin(angle) - size / 2;
      pen.drawImage(token(look, size), Math.round(x), Math.round(y));
    });
  }
}
