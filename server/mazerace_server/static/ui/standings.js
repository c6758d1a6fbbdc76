// A race's standings as a table.

import { h } from "./dom.js";
import { seconds } from "./words.js";

/** @import { Standing } from "../net/protocol.js" */

/** @param {string[]} headings @param {Node[]} rows */
export function table(headings, rows) {
  const head = h("tr", {}, ...headings.map((it) => h("th", {}, it)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}

/** @param {import("./dom.js").Child[]} cells */
export const row = (cells, isMine = false) =>
  h("tr", { class: isMine && "mine" }, ...cells.map((cell) => h("td", {}, cell)));

/** @param {Standing[]} standings @param {(standing: Standing) => Node} name @param {number} [you] */
export function standingsTable(standings, name, you) {
  const rows = standings.map((it) => {
    const time = it.time_ms ? seconds(it.time_ms) : "–";
    return row([it.place, name(it), time, it.steps, it.score], it.id === you);
  });
  return table(["#", "Racer", "Time", "Steps", "Score"], rows);
}
