// A room on a big screen: the invite, the race with everyone, and the table. Nobody touches it.

import { api } from "../../net/server.js";
import { View, fill, h, loadStyles, setText, whenChanged } from "../../ui/dom.js";
import { card, div, faint, note } from "../../ui/elements.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { Countdown } from "./countdown.js";
import { cupCard } from "./cup.js";
import { inviteTo, qrCode } from "./invite.js";
import { waitingText } from "./ready_bar.js";
import { resultsTable, verdict } from "./results.js";
import { RoomView } from "./room_view.js";
import { RacePanel } from "./race_panel.js";

/** @import { Session } from "../../net/session.js" */

await loadStyles(new URL("room.css", import.meta.url));

const [RETRY_MS, PAGE_MS] = [5000, 4000];

/** What the big screen shows between races. The invite stays up, for latecomers. */
class BetweenRaces extends View {
  #tables = div("stack tables");
  #waiting = note();
  #changed = whenChanged();
  #session;

  /** @param {Session} session @param {string} code */
  constructor(session, code) {
    super();
    this.#session = session;
    const invite = div("invite", qrCode(code), h("h1", {}, code), h("p", {}, inviteTo(code)));
    fill(this, invite, div("stack", this.#waiting, this.#tables));
  }

  connectedCallback() {
    this.every(250, () => this.update());
    this.every(PAGE_MS, () => this.#turnPage());
  }

  /** A long table is shown a screenful at a time. */
  #turnPage() {
    const { scrollTop, scrollHeight, clientHeight } = this.#tables;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    this.#tables.scrollTop = isAtEnd ? 0 : scrollTop + 0.85 * clientHeight;
  }

  update() {
    const session = this.#session;
    const { room, results } = session;
    setText(this.#waiting, session.secondsToStart ? waitingText(session) : (room?.about ?? ""));
    if (!room) return;
    if (!this.#changed(room.players, room.cup, room.about, results?.standings, results?.cup))
      return;
    const racers = room.players.filter(({ watching }) => !watching);
    const tags = racers.map((it) => {
      const tick = it.ready && h("span", { class: "good" }, "✓");
      return h("li", {}, nameTag(lookOf(it, 0), it.name, it.bot), tick);
    });
    const joined = card(
      h("h2", {}, `Racers ${racers.length}`),
      racers.length ? h("ul", { class: "crowd" }, ...tags) : faint("Scan the code to join."),
    );
    fill(
      this.#tables,
      cupCard(session) ?? (results && card(verdict(results), resultsTable(session, results))),
      joined,
    );
  }
}

export default class ProjectorScreen extends RoomView {
  connectedCallback() {
    document.title = `${this.code} · Maze Race`;
    this.#join();
  }

  #join() {
    if (this.signal.aborted) return;
    // Joining as a watching bot keeps it from becoming host. It sends no key, so it can't be
    // taken for a player who uses the same browser.
    const join = { name: "Big screen", watch: true, bot: true, token: null };
    api(`rooms/${this.code}`).then(
      () => this.signal.aborted || this.connect(join),
      (why) => this.onEnd(why),
    );
  }

  update() {
    const { session } = this;
    if (!session?.room) return;
    if (!this.panelHolder.isConnected) fill(this, this.panelHolder);
    document.body.classList.add("full-window");
    const { race } = session;
    if (race) this.showPanel(race, () => new RacePanel(session, race));
    else if (session.isBetweenRaces)
      this.showPanel(session, () => new BetweenRaces(session, this.code));
    else this.showPanel("countdown", () => new Countdown(session));
  }

  /** @param {import("../../net/server.js").Refused} why */
  onEnd(why) {
    super.onEnd(why);
    if (["unreachable", "limited"].includes(why.code)) setTimeout(() => this.#join(), RETRY_MS);
  }
}

customElements.define("between-races", BetweenRaces);
customElements.define("projector-screen", ProjectorScreen);
