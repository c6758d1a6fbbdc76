// A player's records, and carrying them to another browser.

import { playerId, playerKey, savedKey, stored } from "../net/identity.js";
import { address, api } from "../net/server.js";
import { progressChart } from "../ui/chart.js";
import { View, button, buttons, card, faint, fill, form, h } from "../ui/dom.js";
import { medalTag } from "../ui/looks.js";
import { complain, notify } from "../ui/notice.js";
import { copy } from "../ui/sharing.js";
import { row, table } from "../ui/standings.js";
import { loading } from "../ui/waiting.js";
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
      listing(
        `${you}/bests`,
        ["Mode", "Time", "Score"],
        (it) => [about(it), time(it), it.score],
        "Finish a race, and your best in each mode will be here.",
      ),
      listing(
        `${you}/races`,
        ["Race", "Place", "Time", "Score"],
        (it) => [
          about(it),
          it.time_ms ? `${ordinal(it.place)}/${it.racers}` : "–",
          time(it),
          it.score,
        ],
        "Your races will be listed here.",
      ),
      listing(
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
      h(
        "div",
        { class: "stack" },
        card(h("h1", {}, "Your records"), h("p", {}, rating), ...progressChart(progress.races)),
        card(h("h2", {}, "History"), history),
      ),
      h(
        "div",
        { class: "stack" },
        card(h("h2", {}, "Bests"), bests),
        card(h("h2", {}, "Best ratings here"), ratings),
        this.#identity(),
      ),
    );
  }

  #identity() {
    const pasted = h("input", {
      "aria-label": "Secret from another browser",
      placeholder: "Paste a secret",
      autocomplete: "off",
      required: true,
    });
    const secret = h("p", { class: "copyable", hidden: true }, playerKey());
    /** @param {string} key */
    const adopt = async (key) => {
      if (!/^\d+(-\d+){7}$/.test(key))
        return notify("That is not a secret from Maze Race: copy all of it.");
      if (key !== playerKey()) formerKey.set(playerKey());
      savedKey.set(key);
      await loading(this, () => this.#show());
      notify("This browser now races as that player.");
    };
    const former = formerKey.get();
    return card(
      h("h2", {}, "Your identity"),
      h(
        "p",
        {},
        "There is no account: your records belong to a secret that lives in this browser. Clearing the site's data loses it, and Safari clears it after seven days of use without a visit here. Keep a copy, and paste it into another browser to be the same player there. Whoever has it can race as you.",
      ),
      buttons(button("Copy my secret", () => ((secret.hidden = false), copy(playerKey() ?? "")))),
      secret,
      form(() => adopt(pasted.value.trim()), pasted, h("button", {}, "Use it")),
      former &&
        buttons(button("Go back to this browser's former player", () => adopt(former), "quiet")),
    );
  }
}

/** @param {RaceEntry} entry */
const time = ({ time_ms }) => (time_ms ? seconds(time_ms) : "–");

/** @param {RaceEntry} entry */
const about = ({ race, mode, kind, medal, finished_at, practice }) =>
  h(
    "a",
    { href: address(`races/${race}`) },
    h(
      "span",
      {},
      practice ? "daily practice" : (mode ?? kind),
      " ",
      medalTag(medal),
      h("br"),
      h("small", {}, dated(finished_at)),
    ),
  );

/**
 * A table that grows a page at a time.
 * @param {string} path @param {string[]} headings
 * @param {(item: any) => import("../ui/dom.js").Child[]} cells @param {string} whenEmpty
 */
async function listing(path, headings, cells, whenEmpty) {
  const list = table(headings, []);
  let onward = "";
  const extend = async () => {
    more.disabled = true;
    const page = await api(`${path}?limit=10${onward}`).finally(() => (more.disabled = false));
    list.tBodies[0].append(...page.items.map((/** @type {unknown} */ item) => row(cells(item))));
    onward = path.endsWith("races") ? `&after=${page.items.at(-1)?.race}` : `&offset=${page.next}`;
    more.hidden = page.next === null;
  };
  const more = button("More", () => extend().catch(complain), "quiet");
  await extend();
  return list.tBodies[0].rows.length ? h("div", {}, list, more) : faint(whenEmpty);
}

customElements.define("records-screen", RecordsScreen);
