// The countdown, with what a newcomer needs to know.

import { View, fill, h, setText } from "../../ui/dom.js";
import { div, note } from "../../ui/elements.js";
import { YOU, tokenOf } from "../../ui/looks.js";
import { play } from "../../ui/sound.js";
import { dailyTryText } from "./ready_bar.js";

/** @import { Session } from "../../net/session.js" */

/** @param {Session} session */
export function steeringText({ oneStep }) {
  const press = matchMedia("(pointer: coarse)").matches ? "Swipe anywhere" : "Press an arrow key";
  return `${press} to ${oneStep ? "take a step" : "run to the next junction"}.`;
}

export class Countdown extends View {
  #lights = [3, 2, 1].map(() => h("i"));
  #number = h("p", { class: "number", role: "timer" });
  #roundOrTry = h("p", { class: "mine" });
  #about = note();
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const task = session.room?.settings.checkpoints
      ? "Touch every ◆, in any order, then the flag."
      : "Get to the flag.";
    const advice =
      !session.me?.watching &&
      h("p", {}, "You are ", tokenOf(YOU), ` ${task}`, h("br"), steeringText(session));
    fill(this, div("lights", ...this.#lights), this.#number, advice, this.#roundOrTry, this.#about);
  }

  connectedCallback() {
    this.every(50, () => this.update());
  }

  update() {
    const { secondsToStart, room, hasRoundsLeft } = this.#session;
    const shown = String(secondsToStart ?? "");
    if (shown && shown !== this.#number.textContent) play("countdown");
    setText(this.#number, shown);
    this.#lights.forEach((light, index) =>
      light.classList.toggle("lit", (secondsToStart ?? 9) <= 3 - index),
    );
    const round = hasRoundsLeft && room?.cup && `Round ${room.cup.round + 1} of ${room.cup.rounds}`;
    setText(this.#roundOrTry, round || dailyTryText(this.#session));
    setText(this.#about, room?.about ?? "");
  }
}

customElements.define("race-countdown", Countdown);
