// A race's standings as a table.

import { h } from "./dom.js";
import { seconds } from "./words.js";

/** @import { Standing } from "../net/protocol.js" */

/** @param {string[]} headings @param {Node[]} rows */
export const table = (headings, rows) =>
  h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...headings.map((it) => h("th", {}, it)))),
    h("tbody", {}, ...rows),
  );

/** @param {import("./dom.js").Child[]} cells */
export const row = (cells, isMine = false) =>
  h("tr", { class: isMine && "mine" }, ...cells.map((cell) => h("td", {}, cell)));

/** @param {Standing[]} standings @param {(standing: Standing) => Node} name @param {number} [you] */
export const standingsTable = (standings, name, you) =>
  table(
    ["#", "Racer", "Time", "Steps", "Score"],
    standings.map((it) =>
      row(
        [it.place, name(it), it.time_ms ? seconds(it.time_ms) : "–", it.steps, it.score],
        it.id === you,
      ),
    ),
  );
