// One day's board, a page at a time, with the player's own row marked.

import { address, api } from "../net/server.js";
import { fill, h } from "./dom.js";
import { button, card, note } from "./elements.js";
import { notifyError } from "./notice.js";
import { row, table } from "./standings.js";
import { seconds } from "./words.js";

/** @import { RaceEntry } from "../net/protocol.js" */

/** @param {string} day @param {RaceEntry | null} yours @param {number | null} yourPlace */
export async function dailyBoardCard(day, yours, yourPlace) {
  /** @type {RaceEntry[]} */
  const entries = [];
  // No two racers in one race have the same name.
  const isYours = (/** @type {RaceEntry} */ it) =>
    it.race === yours?.race && it.name === yours.name;
  const holder = h("div");
  const loadMore = async () => {
    more.disabled = true;
    const path = `boards/daily?day=${day}&offset=${entries.length}`;
    const page = await api(path).finally(() => (more.disabled = false));
    entries.push(...page.items);
    more.hidden = page.next === null;
    const rows = entries.map((it, index) => entryRow(it, index + 1, isYours(it)));
    if (yours && yourPlace && !entries.some(isYours)) rows.push(entryRow(yours, yourPlace, true));
    const headings = ["#", "Racer", "Time", "Score"];
    fill(holder, rows.length ? table(headings, rows) : note("Nobody has finished it."));
  };
  const more = button("More", () => loadMore().catch(notifyError), "quiet");
  await loadMore();
  return card(h("h2", {}, "The board"), holder, more);
}

/** @param {RaceEntry} entry @param {number} place @param {boolean} isYours */
function entryRow({ race, name, time_ms, score }, place, isYours) {
  const link = h("a", { href: address(`races/${race}`) }, h("bdi", {}, name));
  if (isYours) link.append("\u00a0(you)");
  return row([place, link, seconds(time_ms ?? 0), score], isYours);
}
