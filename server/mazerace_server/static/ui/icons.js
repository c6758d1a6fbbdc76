// The board's sprites, for use among text.

import { h } from "./dom.js";

// Enough for the big screen, where an icon is largest.
const PIXELS = 96;

/** @param {(size: number) => HTMLCanvasElement} sprite */
export function icon(sprite) {
  const made = h("canvas", { class: "icon", width: PIXELS, height: PIXELS, "aria-hidden": "true" });
  made.getContext("2d")?.drawImage(sprite(PIXELS), 0, 0);
  return made;
}
