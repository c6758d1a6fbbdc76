// Between races: the button that readies, what the room is waiting for, and the way out.

import { go } from "../../router.js";
import { View, fill, setText } from "../../ui/dom.js";
import { button, buttons, note } from "../../ui/elements.js";
import { counted } from "../../ui/words.js";

/** @import { Session } from "../../net/session.js" */

/** @param {Session} session */
export function waitingText({ secondsToStart, me, hasRoundsLeft, room, isLedByHost, isHost }) {
  const what = hasRoundsLeft ? `Round ${(room?.cup?.round ?? 0) + 1}` : "The race";
  if (secondsToStart) return `${what} begins when everyone is ready, or in ${secondsToStart} s.`;
  if (isLedByHost && !isHost)
    return `Waiting for the host to start ${hasRoundsLeft ? what.toLowerCase() : "a race"}.`;
  return me?.watching ? "You are watching." : "";
}

/** Whether the next try at the daily maze counts. @param {Session} session */
export function dailyTryText({ daily, room }) {
  if (!daily) return "";
  const streak = daily.streak ? ` Your streak is ${counted(daily.streak, "day")}.` : "";
  // Beside the results, "this try" would be read as the one that is over.
  if (room?.phase === "results")
    return `${daily.counts ? "Your next try counts." : "A rematch is only practice."}${streak}`;
  if (daily.counts) return `This try counts: it is your one for today.${streak}`;
  return `Practice: this try doesn't count.${streak}`;
}

export class ReadyBar extends View {
  #waiting = note();
  #session;
  #ready;
  #label;

  /** @param {Session} session @param {() => string} label @param {(Node | false)[]} others */
  constructor(session, label, ...others) {
    super();
    this.#session = session;
    this.#label = label;
    const toggleReady = () => {
      session.toggleReady();
      this.update();
    };
    const leave = () => {
      // Leaving on purpose would give a class to one of its pupils.
      if (!session.hasConsole) session.link.leave();
      go("");
    };
    this.#ready = button(label(), toggleReady, "primary");
    fill(this, buttons(this.#ready, ...others, button("Leave", leave)), this.#waiting);
  }

  connectedCallback() {
    this.every(250, () => this.update());
  }

  update() {
    const session = this.#session;
    setText(this.#ready, session.canBeReady ? this.#label() : "Start");
    this.#ready.setAttribute("aria-pressed", String(session.isReady));
    this.#ready.hidden = !session.canBeReady && !session.isHost;
    setText(this.#waiting, `${waitingText(session)} ${dailyTryText(session)}`.trim());
  }
}

customElements.define("ready-bar", ReadyBar);
