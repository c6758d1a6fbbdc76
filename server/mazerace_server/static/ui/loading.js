// Loading what a screen needs, with a way to try again.

import { fill, h } from "./dom.js";
import { button, buttons, card, div } from "./elements.js";

/** @param {string} reason @param {(Node | false)[]} actions */
export const errorCard = (reason, ...actions) =>
  div("narrow", card(h("h1", { role: "alert" }, reason), buttons(...actions)));

/** Runs `work`. If it fails, `place` shows why, until a press tries again.
 * @param {Element} place @param {() => Promise<unknown>} work */
export async function loading(place, work) {
  try {
    await work();
  } catch (why) {
    if (!(why instanceof Error && "code" in why)) throw why;
    const retry = button("Try again", () => loading(place, work), "primary");
    fill(place, errorCard(why.message, retry));
  }
}
