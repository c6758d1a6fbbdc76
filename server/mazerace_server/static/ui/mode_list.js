// Every mode as a picture, which starts a race against bots.

import { fetchModes } from "../net/modes.js";
import { fill, h } from "./dom.js";
import { div } from "./elements.js";
import { loading } from "./loading.js";
import { modePicture } from "./mode_pictures.js";

/** @import { Mode } from "../net/protocol.js" */

/** @param {(settings: object) => unknown} play */
export function modeList(play) {
  /** @param {Mode} mode @param {number} index */
  const modeButton = ({ name, title, about, settings }, index) =>
    h(
      "button",
      { onclick: () => play(settings) },
      modePicture(name, index),
      h("span", {}, h("b", {}, title), h("small", {}, about)),
    );
  const holder = h("div");
  loading(holder, async () => fill(holder, div("modes", ...(await fetchModes()).map(modeButton))));
  return h("section", {}, h("h2", {}, "Pick a mode, and race the bots"), holder);
}
