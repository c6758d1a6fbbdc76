// Those who have finished, for the big screen: the first three, and then the latest.

import { h } from "../../../ui/dom.js";
import { KeyedList } from "../../../ui/keyed_list.js";
import { seconds } from "../../../ui/words.js";

/** @import { Player } from "../../../net/protocol.js" */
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

  /** Only those still in the room are shown, so that removing a player takes their name down.
   * @param {Finisher[]} everybody In order of place. @param {Player[]} players */
  show(everybody, players) {
    const here = new Set(players.map(({ id }) => id));
    const finishers = everybody.filter(({ id }) => here.has(id));
    const latest = finishers.slice(MEDALS.length).slice(MEDALS.length - FINISHERS_SHOWN);
    this.#list.show([...finishers.slice(0, MEDALS.length), ...latest]);
  }
}
