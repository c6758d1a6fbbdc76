// Loading what a screen needs, with a way to try again.

import { button, card, fill, h } from "./dom.js";

/** @param {string} reason @param {(Node | false)[]} actions */
export const trouble = (reason, ...actions) =>
  h(
    "div",
    { class: "narrow" },
    card(h("h1", { role: "alert" }, reason), h("div", { class: "buttons" }, ...actions)),
  );

/** Runs `work`. If it fails, `place` shows why, until a press tries again.
 * @param {Element} place @param {() => Promise<unknown>} work */
export async function loading(place, work) {
  try {
    await work();
  } catch (why) {
    if (!(why instanceof Error && "code" in why)) throw why;
    fill(
      place,
      trouble(
        why.message,
        button("Try again", () => loading(place, work), "primary"),
      ),
    );
  }
}
