// One square of a board's still picture. It keeps what was painted, and which part is out of date.

import { copyPicture } from "./copy_picture.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area In device pixels, from the maze's corner. */

// In device pixels. Squares overlap, so that no seam shows where a browser rounds their places.
export const SIDE = 384;
const OVERLAP = 2;

export class Square {
  element = document.createElement("canvas");
  #picture = document.createElement("canvas");
  /** @type {Area | null} */ #stale;

  /** @param {number} left @param {number} top */
  constructor(left, top) {
    const side = SIDE + OVERLAP;
    /** @type {Area} */
    this.area = { left, top, right: left + side, bottom: top + side };
    this.#stale = this.area;
    for (const canvas of [this.element, this.#picture]) canvas.width = canvas.height = side;
    Object.assign(this.element.style, { left: `${left}px`, top: `${top}px` });
  }

  markStale(area = this.area) {
    const inside = combine(area, this.area, Math.max, Math.min);
    if (inside.left >= inside.right || inside.top >= inside.bottom) return;
    this.#stale = combine(inside, this.#stale ?? inside, Math.min, Math.max);
  }

  /** @param {(pen: CanvasRenderingContext2D, stale: Area) => void} paint Its pen starts at the
   * square's corner, and marks only what is stale. */
  renew(paint) {
    const [stale, { left, top }] = [this.#stale, this.area];
    if (!stale) return;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#picture.getContext("2d"));
    pen.save();
    pen.beginPath();
    pen.rect(
      stale.left - left,
      stale.top - top,
      stale.right - stale.left,
      stale.bottom - stale.top,
    );
    pen.clip();
    paint(pen, stale);
    pen.restore();
    copyPicture(this.#picture, this.element);
    this.#stale = null;
  }
}

/** @param {Area} a @param {Area} b @param {typeof Math.min} near @param {typeof Math.min} far */
const combine = (a, b, near, far) => ({
  left: near(a.left, b.left),
  top: near(a.top, b.top),
  right: far(a.right, b.right),
  bottom: far(a.bottom, b.bottom),
});
