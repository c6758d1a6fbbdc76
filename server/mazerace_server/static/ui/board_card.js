// A day's or a stage's board, a page at a time, with the player's own row marked.

import { api } from "../net/server.js";
import { fill, h } from "./dom.js";
import { button, card, note } from "./elements.js";
import { notifyError } from "./notice.js";
import { raceAddress } from "./sharing.js";
import { row, table } from "./standings.js";
import { seconds } from "./words.js";

/** @import { RaceEntry } from "../net/protocol.js" */
/** @typedef {{heading: string, of(entry: RaceEntry): import("./dom.js").Child}} LastColumn */

/**
 * @param {string} path With its query.
 * @param {RaceEntry | null} yours With its `rank`, unless the board's pages give it as `you`.
 * @param {LastColumn} last
 */
export async function boardCard(path, yours, last) {
  /** @type {RaceEntry[]} */
  const entries = [];
  // No two racers in one race have the same name.
  const isYours = (/** @type {RaceEntry} */ it) =>
    it.race === yours?.race && it.name === yours.name;
  /** @param {RaceEntry} entry @param {number} place */
  const entryRow = (entry, place) => {
    const link = h("a", { href: raceAddress(entry) }, h("bdi", {}, entry.name));
    if (isYours(entry)) link.append("\u00a0(you)");
    return row([place, link, seconds(entry.time_ms ?? 0), last.of(entry)], isYours(entry));
  };
  const holder = h("div");
  const loadMore = async () => {
    more.disabled = true;
    const page = await api(`${path}&offset=${entries.length}`).finally(
      () => (more.disabled = false),
    );
    entries.push(...page.items);
    yours = page.you ?? yours;
    more.hidden = page.next === null;
    const rows = entries.map((it, index) => entryRow(it, it.rank ?? index + 1));
    if (yours?.rank && !entries.some(isYours)) rows.push(entryRow(yours, yours.rank));
    const headings = ["#", "Racer", "Time", last.heading];
    fill(holder, rows.length ? table(headings, rows) : note("Nobody has finished it."));
  };
  const more = button("More", () => loadMore().catch(notifyError), "quiet");
  await loadMore();
  return card(h("h2", {}, "The board"), holder, more);
}
