// Every mode as a button, which starts a race against bots.

import { SPRITE_OF_KIND } from "../game/piece_sprites.js";
import { fetchModes } from "../net/modes.js";
import { fill, h } from "./dom.js";
import { card, div } from "./elements.js";
import { icon } from "./icons.js";
import { loading } from "./loading.js";

/** @import { Mode } from "../net/protocol.js" */

/** @param {(settings: object) => unknown} play */
export function modesCard(play) {
  /** @param {Mode} mode */
  const modeButton = ({ title, about, settings }) => {
    const kind = Object.keys(SPRITE_OF_KIND).find((it) => settings[it]);
    const name = h("b", {}, kind && icon(SPRITE_OF_KIND[kind]), title);
    return h("button", { onclick: () => play(settings) }, name, h("small", {}, about));
  };
  const holder = h("div");
  loading(holder, async () => fill(holder, div("modes", ...(await fetchModes()).map(modeButton))));
  return card(h("h2", {}, "Or choose a mode"), holder);
}
