// A stage's medals.

import { h } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { MedalTimes } from "../net/protocol.js" */
/** @typedef {keyof MedalTimes} Medal */

/** @type {Medal[]} */
export const MEDALS = ["bronze", "silver", "gold"];

/** A medal includes those below it, so gold counts as three. @param {Medal | null} [medal] */
export const medalsHeld = (medal) => (medal ? MEDALS.indexOf(medal) + 1 : 0);

/** These are round figures. @param {number} ms */
export const medalTime = (ms) => `${ms / 1000} s`;

/** Three places, filled as far as this medal. @param {Medal | null} [medal] */
export function medalPips(medal) {
  const pips = MEDALS.map((_, index) => h("i", { class: index < medalsHeld(medal) && medal }));
  const label = medal ? `${medal} medal` : "no medal";
  return h("span", { class: "pips", role: "img", "aria-label": label }, ...pips);
}

/** @param {MedalTimes} times @param {Medal | null} [medal] The best that has been won. */
export function medalTimes(times, medal) {
  const items = MEDALS.map((name, index) => {
    const isWon = index < medalsHeld(medal);
    const label = h("small", {}, capitalised(name), isWon && " ✓");
    return h("li", { class: isWon && name }, label, h("b", {}, medalTime(times[name])));
  });
  return h("ul", { class: "medal-times", "aria-label": "Medal times" }, ...items);
}
