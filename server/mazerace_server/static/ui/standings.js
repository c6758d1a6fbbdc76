// A race's standings as a table.

import { h } from "./dom.js";
import { button } from "./elements.js";
import { seconds } from "./words.js";

/** @import { Standing } from "../net/protocol.js" */
/** @import { Child } from "./dom.js" */

const [MOST_SHOWN_WHOLE, LEADERS, LEADERS_FOR_WATCHER, NEIGHBOURS] = [16, 5, 10, 2];

/** @param {string[]} headings @param {Node[]} rows */
export function table(headings, rows) {
  const head = h("tr", {}, ...headings.map((it) => h("th", {}, it)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}

/** @param {Child[]} cells */
export const row = (cells, isMine = false) =>
  h("tr", { class: isMine && "mine" }, ...cells.map((cell) => h("td", {}, cell)));

/** A long list shows its leaders, and you with your neighbours, until the rest are asked for.
 * The server may already have left places out.
 * @template {{id: number, place: number}} Entry
 * @param {string[]} headings @param {Entry[]} entries @param {(entry: Entry) => Child[]} cellsOf
 * @param {number} [you] */
export function rankedTable(headings, entries, cellsOf, you) {
  /** @param {Child} content */
  const wideRow = (content) =>
    h("tr", { class: "gap" }, h("td", { colspan: headings.length }, content));
  /** @param {Entry[]} shown */
  const rowsOf = (shown) =>
    shown.flatMap((it, index) => [
      ...(index && it.place > shown[index - 1].place + 1 ? [wideRow("⋯")] : []),
      row(cellsOf(it), it.id === you),
    ]);
  const isWhole = entries.length === entries.at(-1)?.place;
  if (isWhole && entries.length <= MOST_SHOWN_WHOLE) return table(headings, rowsOf(entries));
  const yours = entries.find(({ id }) => id === you);
  const near = entries.filter(({ place }) =>
    yours
      ? place <= LEADERS || Math.abs(place - yours.place) <= NEIGHBOURS
      : place <= LEADERS_FOR_WATCHER,
  );
  const showAll = () => made.tBodies[0].replaceChildren(...rowsOf(entries));
  const more = isWhole ? [wideRow(button(`Show all ${entries.length}`, showAll, "quiet"))] : [];
  const made = table(headings, [...rowsOf(near), ...more]);
  return made;
}

/** @param {Standing[]} standings @param {(standing: Standing) => Node} name @param {number} [you]
 * @param {Record<string, number>} ranks The places that racers who tied share, by id. */
export function standingsTable(standings, name, you, ranks = {}) {
  /** @param {Standing} it */
  const cells = (it) => {
    const time = it.time_ms ? seconds(it.time_ms) : "–";
    return [ranks[it.id] ?? it.place, name(it), time, it.steps, it.score];
  };
  return rankedTable(["#", "Racer", "Time", "Steps", "Score"], standings, cells, you);
}
