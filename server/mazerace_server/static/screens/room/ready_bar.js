// Between races: the button that readies, what the room is waiting for, and the way out.

import { go } from "../../router.js";
import { View, button, buttons, fill, h, setText } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";

/** @import { Session } from "../../net/session.js" */

/** @param {Session} session */
export function waitingText({ secondsToStart, me, isInCup, room }) {
  const what = isInCup ? `Round ${(room?.cup?.round ?? 0) + 1}` : "The race";
  if (secondsToStart) return `${what} begins when everyone is ready, or in ${secondsToStart} s.`;
  return me?.watching ? "You are watching." : "";
}

/** Whether the next try at the daily maze counts. @param {Session} session */
export function stakesText({ daily }) {
  if (!daily) return "";
  const streak = daily.streak ? ` Your streak is ${counted(daily.streak, "day")}.` : "";
  return (
    (daily.counts
      ? "This try counts: it is your one for today."
      : "Practice: this try doesn't count.") + streak
  );
}

export class ReadyBar extends View {
  #waiting = h("p", { class: "faint" });
  #session;
  #ready;
  #label;

  /** @param {Session} session @param {() => string} label @param {Node[]} others */
  constructor(session, label, ...others) {
    super();
    this.#session = session;
    this.#label = label;
    this.#ready = button(label(), () => (session.toggleReady(), this.update()), "primary");
    fill(
      this,
      buttons(
        this.#ready,
        ...others,
        button("Leave", () => {
          session.link.leave();
          go("");
        }),
      ),
      this.#waiting,
    );
  }

  connectedCallback() {
    this.every(250, () => this.update());
  }

  update() {
    const session = this.#session;
    setText(this.#ready, session.me?.watching ? "Start" : this.#label());
    this.#ready.setAttribute("aria-pressed", String(session.isReady));
    this.#ready.hidden = Boolean(session.me?.watching && !session.isHost);
    setText(this.#waiting, `${waitingText(session)} ${stakesText(session)}`.trim());
  }
}

customElements.define("ready-bar", ReadyBar);
