// How to join, for the big screen. It stays up between rounds, for latecomers.

import { View, fill, h, setText, whenChanged } from "../../../ui/dom.js";
import { note } from "../../../ui/elements.js";
import { counted } from "../../../ui/words.js";
import { qrCode, unreachableWarning } from "../invite.js";
import { waitingText } from "../ready_bar.js";

export class WayIn extends View {
  #count = h("p", { class: "joined" });
  #waiting = note();
  #changed = whenChanged();
  #session;

  /** @param {import("../../../net/session.js").Session} session */
  constructor(session) {
    super();
    this.#session = session;
  }

  connectedCallback() {
    this.every(250, () => this.update());
  }

  update() {
    const session = this.#session;
    const { code, publicAddress, room, racerCount, secondsToStart } = session;
    setText(this.#count, counted(racerCount, "racer"));
    setText(this.#waiting, secondsToStart ? waitingText(session) : "");
    if (!this.#changed(publicAddress, room?.settings.locked)) return;
    const site = publicAddress && h("bdi", {}, publicAddress.replace(/^https?:\/\//, ""));
    const ways = room?.settings.locked
      ? [h("p", { class: "site" }, "This room is locked.")]
      : [
          unreachableWarning(session),
          qrCode(session),
          site && h("p", { class: "site" }, "Or go to ", site, " and type"),
        ];
    fill(this, ...ways, h("p", { class: "code" }, code), this.#count, this.#waiting);
  }
}

customElements.define("way-in", WayIn);
