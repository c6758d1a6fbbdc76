// Those who have finished, for the big screen: the first three, and then the latest.

import { h } from "../../../ui/dom.js";
import { KeyedList } from "../../../ui/keyed_list.js";
import { seconds } from "../../../ui/words.js";

/** @typedef {{id: number, name: string, place: number, time_ms: number}} Finisher */

const MEDALS = ["gold", "silver", "bronze"];
export const FINISHERS_SHOWN = 10;

/** @param {Finisher} finisher */
const finisherLine = ({ name, place, time_ms }) =>
  h(
    "li",
    {},
    h("b", { class: `place ${MEDALS[place - 1] ?? ""}` }, place),
    h("bdi", {}, name),
    h("small", {}, seconds(time_ms)),
  );

export class Finishers {
  #list = new KeyedList(h("ol", { class: "finishers", "aria-label": "Finishers" }), finisherLine);
  element = this.#list.element;

  /** @param {Finisher[]} finishers In order of place. */
  show(finishers) {
    const latest = finishers.slice(MEDALS.length).slice(MEDALS.length - FINISHERS_SHOWN);
    this.#list.show([...finishers.slice(0, MEDALS.length), ...latest]);
  }
}
