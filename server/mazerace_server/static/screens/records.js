// A player's records, and carrying them to another browser.

import { playerId, playerKey, savedKey, stored } from "../net/identity.js";
import { address, api } from "../net/server.js";
import { progressChart } from "../ui/chart.js";
import { View, fill, h } from "../ui/dom.js";
import { button, buttons, card, div, faint, form } from "../ui/elements.js";
import { medalTag } from "../ui/looks.js";
import { notifyError, notify } from "../ui/notice.js";
import { copy } from "../ui/sharing.js";
import { row, table } from "../ui/standings.js";
import { loading } from "../ui/loading.js";
import { dated, ordinal, seconds } from "../ui/words.js";

/** @import { RaceEntry } from "../net/protocol.js" */

const formerKey = stored("localStorage", "former key");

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
        "Finish a race, and your best in each mode will be here.",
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
        this.#identityCard(),
      ),
    );
  }

  #identityCard() {
    const pasted = h("input", {
      "aria-label": "Secret from another browser",
      placeholder: "Paste a secret",
      autocomplete: "off",
      required: true,
    });
    const secret = h("p", { class: "copyable", hidden: true }, playerKey());
    /** @param {string} key */
    const useKey = async (key) => {
      if (!/^\d+(-\d+){7}$/.test(key))
        return notify("That is not a secret from Maze Race: copy all of it.");
      if (key !== playerKey()) formerKey.set(playerKey());
      savedKey.set(key);
      await loading(this, () => this.#show());
      notify("This browser now races as that player.");
    };
    const showAndCopy = () => {
      secret.hidden = false;
      copy(playerKey() ?? "");
    };
    const former = formerKey.get();
    return card(
      h("h2", {}, "Your identity"),
      h(
        "p",
        {},
        "There is no account: your records belong to a secret that lives in this browser. Clearing the site's data loses it, and Safari clears it after seven days of use without a visit here. Keep a copy, and paste it into another browser to be the same player there. Whoever has it can race as you.",
      ),
      buttons(button("Copy my secret", showAndCopy)),
      secret,
      form(() => useKey(pasted.value.trim()), pasted, h("button", {}, "Use it")),
      former &&
        buttons(button("Go back to this browser's former player", () => useKey(former), "quiet")),
    );
  }
}

/** @param {RaceEntry} entry */
const time = ({ time_ms }) => (time_ms ? seconds(time_ms) : "–");

/** @param {RaceEntry} entry */
const place = ({ time_ms, place, racers }) => (time_ms ? `${ordinal(place)}/${racers}` : "–");

/** @param {RaceEntry} entry */
function raceLink({ race, mode, kind, medal, finished_at, practice }) {
  const title = practice ? "daily practice" : (mode ?? kind);
  const date = h("small", {}, dated(finished_at));
  const text = h("span", {}, title, " ", medalTag(medal), h("br"), date);
  return h("a", { href: address(`races/${race}`) }, text);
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
