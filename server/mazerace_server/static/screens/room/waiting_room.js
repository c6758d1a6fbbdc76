// In place of the lobby, where only the host starts races: who you are, and what comes next.

import { View, fill, h, setText } from "../../ui/dom.js";
import { button, card, note } from "../../ui/elements.js";
import { counted } from "../../ui/words.js";
import { NameBadge, SeatControls } from "./own_seat.js";
import { ReadyBar } from "./ready_bar.js";

export class WaitingRoom extends View {
  #count = h("p", { class: "mine" });
  #about = note();
  #session;
  #results;
  #parts;

  /** @param {import("../../net/session.js").Session} session @param {() => void} showResults */
  constructor(session, showResults) {
    super();
    this.#session = session;
    this.#results = button("Results", showResults);
    const [badge, seat] = [new NameBadge(session), new SeatControls(session)];
    const bar = new ReadyBar(session, () => "", this.#results);
    this.#parts = [badge, seat, bar];
    this.className = "narrow";
    fill(this, card(badge, this.#count, this.#about, bar, seat));
  }

  update() {
    const { room, results, racerCount } = this.#session;
    setText(this.#count, `${counted(racerCount, "racer")} here`);
    setText(this.#about, room?.about ?? "");
    this.#results.hidden = !results;
    for (const part of this.#parts) part.update();
  }
}

customElements.define("waiting-room", WaitingRoom);
