// A player's records.

import { playerId } from "../net/identity.js";
import { markSeen } from "../net/seen_races.js";
import { api } from "../net/server.js";
import { progressChart } from "../ui/chart.js";
import { View, fill, h } from "../ui/dom.js";
import { button, card, div, faint } from "../ui/elements.js";
import { identityCard } from "../ui/identity_card.js";
import { medalTag } from "../ui/looks.js";
import { notifyError } from "../ui/notice.js";
import { raceAddress } from "../ui/sharing.js";
import { row, table } from "../ui/standings.js";
import { loading } from "../ui/loading.js";
import { dated, ordinal, seconds } from "../ui/words.js";

/** @import { RaceEntry } from "../net/protocol.js" */

export default class RecordsScreen extends View {
  connectedCallback() {
    document.title = "Records · Maze Race";
    this.className = "columns";
    loading(this, () => this.#show());
  }

  async #show() {
    const you = `players/${await playerId()}`;
    const [progress, bests, history, ratings] = await Promise.all([
      api(`${you}/progress`),
      pagedTable(
        `${you}/bests`,
        ["Mode", "Time", "Score"],
        (it) => [raceLink(it), time(it), it.score],
        "Finish a race outside the campaign, and your best in each mode will be here.",
      ),
      pagedTable(
        `${you}/races`,
        ["Race", "Place", "Time", "Score"],
        (it) => [raceLink(it), place(it), time(it), it.score],
        "Your races will be listed here.",
      ),
      pagedTable(
        "boards/ratings",
        ["Racer", "Races", "Rating"],
        (it) => [h("bdi", {}, it.name), it.races, it.rating],
        "Nobody has a rating yet.",
      ),
    ]);
    const rating =
      progress.rating === null
        ? faint("Race another person on a new maze to get a rating.")
        : h("b", {}, `Rating ${progress.rating}`);
    fill(
      this,
      div(
        "stack",
        card(h("h1", {}, "Your records"), h("p", {}, rating), ...progressChart(progress.races)),
        card(h("h2", {}, "History"), history),
      ),
      div(
        "stack",
        card(h("h2", {}, "Bests"), bests),
        card(h("h2", {}, "Best ratings here"), ratings),
        identityCard(() => loading(this, () => this.#show())),
      ),
    );
  }
}

/** @param {RaceEntry} entry */
const time = ({ time_ms }) => (time_ms ? seconds(time_ms) : "–");

/** @param {RaceEntry} entry */
const place = ({ time_ms, place, racers }) =>
  time_ms && racers > 1 ? `${ordinal(place)}/${racers}` : "–";

/** @param {RaceEntry} entry */
function raceLink(entry) {
  const { race, mode, kind, medal, finished_at, practice } = entry;
  const title = practice ? "daily practice" : (mode ?? kind);
  const date = h("small", {}, dated(finished_at));
  const text = h("span", {}, title, " ", medalTag(medal), h("br"), date);
  return h("a", { href: raceAddress(entry), onclick: () => markSeen(race) }, text);
}

/**
 * A table that grows a page at a time.
 * @param {string} path @param {string[]} headings
 * @param {(item: any) => import("../ui/dom.js").Child[]} cells @param {string} whenEmpty
 */
async function pagedTable(path, headings, cells, whenEmpty) {
  const list = table(headings, []);
  let nextPage = "";
  const loadMore = async () => {
    more.disabled = true;
    const page = await api(`${path}?limit=10${nextPage}`).finally(() => (more.disabled = false));
    list.tBodies[0].append(...page.items.map((/** @type {unknown} */ item) => row(cells(item))));
    nextPage = path.endsWith("races")
      ? `&after=${page.items.at(-1)?.race}`
      : `&offset=${page.next}`;
    more.hidden = page.next === null;
  };
  const more = button("More", () => loadMore().catch(notifyError), "quiet");
  await loadMore();
  return list.tBodies[0].rows.length ? h("div", {}, list, more) : faint(whenEmpty);
}

customElements.define("records-screen", RecordsScreen);
