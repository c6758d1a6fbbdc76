// The board's sprites, for use among text.

import { copyPicture } from "../game/copy_picture.js";
import { h } from "./dom.js";

// Enough for the big screen, where an icon is largest.
const PIXELS = 96;

/** @param {(size: number) => HTMLCanvasElement} sprite */
export function icon(sprite) {
  const made = h("canvas", { class: "icon", width: PIXELS, height: PIXELS, "aria-hidden": "true" });
  copyPicture(sprite(PIXELS), made);
  return made;
}
