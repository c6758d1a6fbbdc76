// Where the chat is out of sight, its newest line shows at the foot of the window, and leads to it.

import { REDUCED_MOTION } from "../../game/jumps.js";
import { View, fill, h, whenChanged } from "../../ui/dom.js";

export class ChatPeek extends View {
  #button = h("button", { hidden: true });
  #changed = whenChanged();
  #lastSeen = "";
  #session;
  #box;

  /** @param {import("../../net/session.js").Session} session @param {HTMLElement} box */
  constructor(session, box) {
    super();
    this.#session = session;
    this.#box = box;
    this.#button.onclick = () =>
      box.scrollIntoView({ block: "end", behavior: REDUCED_MOTION.matches ? "auto" : "smooth" });
    fill(this, this.#button);
  }

  connectedCallback() {
    this.every(250, () => this.#update());
  }

  #update() {
    const { chat, you, isBetweenRaces } = this.#session;
    if (!isBetweenRaces) return void (this.#button.hidden = true);
    const [last, lines] = [chat.at(-1), JSON.stringify(chat)];
    const log = this.#box.querySelector("[role=log]")?.getBoundingClientRect();
    // A log that the player has hidden has no size, and so counts as seen.
    if (!last || last.id === you || !log || log.bottom <= innerHeight) this.#lastSeen = lines;
    this.#button.hidden = lines === this.#lastSeen;
    const shown = this.#button.hidden ? null : last;
    if (this.#changed(shown))
      fill(
        this.#button,
        ...(shown ? [h("b", {}, h("bdi", {}, shown.name)), h("bdi", {}, shown.text)] : []),
      );
  }
}

customElements.define("chat-peek", ChatPeek);
