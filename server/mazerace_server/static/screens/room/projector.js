// A room on a big screen: the invite, the race with everyone, and the table. Nobody touches it.

import { api } from "../../net/server.js";
import { View, card, faint, fill, h, loadStyles, setText, whenChanged } from "../../ui/dom.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { Countdown } from "./countdown.js";
import { cupCard } from "./cup.js";
import { inviteTo, qrCode } from "./invite.js";
import { waitingText } from "./ready_bar.js";
import { resultsTable, verdict } from "./results.js";
import { Stay } from "./stay.js";
import { Track } from "./track.js";

/** @import { Session } from "../../net/session.js" */

await loadStyles(new URL("room.css", import.meta.url));

const [RETRY_MS, PAGE_MS] = [5000, 4000];

/** Between races. The invite stays up, for latecomers. */
class Interval extends View {
  #news = h("div", { class: "stack news" });
  #waiting = h("p", { class: "faint" });
  #changed = whenChanged();
  #session;

  /** @param {Session} session @param {string} code */
  constructor(session, code) {
    super();
    this.#session = session;
    const invite = h(
      "div",
      { class: "call" },
      qrCode(code),
      h("h1", {}, code),
      h("p", {}, inviteTo(code)),
    );
    fill(this, invite, h("div", { class: "stack" }, this.#waiting, this.#news));
  }

  connectedCallback() {
    this.every(250, () => this.update());
    this.every(PAGE_MS, () => this.#turnPage());
  }

  /** A long table is shown a screenful at a time. */
  #turnPage() {
    const { scrollTop, scrollHeight, clientHeight } = this.#news;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    this.#news.scrollTop = isAtEnd ? 0 : scrollTop + 0.85 * clientHeight;
  }

  update() {
    const session = this.#session;
    const { room, results } = session;
    setText(this.#waiting, session.secondsToStart ? waitingText(session) : (room?.about ?? ""));
    if (
      !room ||
      !this.#changed(room.players, room.cup, room.about, results?.standings, results?.cup)
    )
      return;
    const racers = room.players.filter(({ watching }) => !watching);
    const tags = racers.map((it) =>
      h(
        "li",
        {},
        nameTag(lookOf(it, 0), it.name, it.bot),
        it.ready && h("span", { class: "good" }, "✓"),
      ),
    );
    const joined = card(
      h("h2", {}, `Racers ${racers.length}`),
      racers.length ? h("ul", { class: "crowd" }, ...tags) : faint("Scan the code to join."),
    );
    fill(
      this.#news,
      cupCard(session) ??
        (results && card(verdict(results.standings), resultsTable(session, results))),
      joined,
    );
  }
}

export default class ProjectorScreen extends Stay {
  connectedCallback() {
    document.title = `${this.code} · Maze Race`;
    this.#join();
  }

  #join() {
    if (this.signal.aborted) return;
    // As a bot that watches it is never host, and with no key it is nobody's second seat.
    api(`rooms/${this.code}`).then(
      () =>
        this.signal.aborted ||
        this.connect({ name: "Big screen", watch: true, bot: true, token: null }),
      (why) => this.ended(why),
    );
  }

  update() {
    const { session } = this;
    if (!session?.room) return;
    if (!this.stage.isConnected) fill(this, this.stage);
    document.body.classList.add("immersed");
    const { race } = session;
    if (race) this.present(race, () => new Track(session, race));
    else if (session.isBetweenRaces) this.present(session, () => new Interval(session, this.code));
    else this.present("countdown", () => new Countdown(session));
  }

  /** @param {import("../../net/server.js").Refused} why */
  ended(why) {
    super.ended(why);
    if (why.code === "unreachable") setTimeout(() => this.#join(), RETRY_MS);
  }
}

customElements.define("projector-interval", Interval);
customElements.define("projector-screen", ProjectorScreen);
