// A room on a big screen, as a show to be read from the back of the room. Nobody touches it.

import { playerKey } from "../../net/identity.js";
import { api } from "../../net/server.js";
import { fill, loadStyles } from "../../ui/dom.js";
import { Countdown } from "./countdown.js";
import { RoomView } from "./room_view.js";
import { RacePanel } from "./race_panel.js";
import { Arrivals } from "./show/arrivals.js";
import { Leaderboard } from "./show/leaderboard.js";
import { RaceProgress } from "./show/race_progress.js";
import { RunsReplay } from "./show/runs_replay.js";

await loadStyles(new URL("room.css", import.meta.url));

const RETRY_MS = 5000;

export default class ProjectorScreen extends RoomView {
  /** The last race whose replay has run to its end. */
  #replayed = "";

  connectedCallback() {
    document.title = `${this.code} · Maze Race`;
    this.#join();
  }

  #join() {
    if (this.signal.aborted) return;
    // A bot that watches is never host, and its key earns no records and takes no seat back.
    // The key only gets it into a room that this browser's player has locked.
    const join = { name: "Big screen", watch: true, bot: true, token: null, key: playerKey() };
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
    this.classList.toggle("hides-rivals", session.room.settings.rivals === "hidden");
    const { race, results } = session;
    if (race?.start.rivals_hidden) this.showPanel(race, () => new RaceProgress(session, race));
    else if (race) this.showPanel(race, () => new RacePanel(session, race));
    else if (!session.isBetweenRaces) this.showPanel("countdown", () => new Countdown(session));
    else if (!results) this.showPanel(session, () => new Arrivals(session));
    else if (results.race === this.#replayed)
      this.showPanel(`table of ${results.race}`, () => new Leaderboard(session));
    else {
      const showTable = () => {
        this.#replayed = results.race;
        this.update();
      };
      this.showPanel(
        `replay of ${results.race}`,
        () => new RunsReplay(session, results, showTable),
      );
    }
  }

  /** @param {import("../../net/server.js").Refused} why */
  onEnd(why) {
    super.onEnd(why);
    if (["unreachable", "limited", "locked"].includes(why.code))
      setTimeout(() => this.#join(), RETRY_MS);
  }
}

customElements.define("projector-screen", ProjectorScreen);
