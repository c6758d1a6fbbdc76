// Where an invite leads: a name, and in.

import { savedName } from "../../net/identity.js";
import { View, button, buttons, card, fill, form, h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";

export class Door extends View {
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "go", value: savedName.get() });
  #refusal = h("p", { class: "warning", role: "alert" });
  #isKnocking = false;

  /**
   * @param {import("../../net/protocol.js").RoomSummary} room
   * @param {(seat: import("../../net/seat_memory.js").Seat) => void} enter
   */
  constructor({ racers, about, host }, enter) {
    super();
    /** @param {boolean} watch */
    const knock = (watch) => {
      if (!this.#isKnocking) enter({ name: this.#name.value, watch, token: null });
      this.#isKnocking = true;
    };
    const heading = host
      ? h("h1", {}, h("bdi", {}, host), " invites you to a race.")
      : h("h1", {}, "You're invited to a race.");
    const choices = buttons(
      h("button", { class: "primary" }, "Join"),
      button("Watch", () => knock(true)),
    );
    this.className = "narrow";
    fill(
      this,
      card(
        heading,
        h("p", { class: "faint" }, `${counted(racers, "racer")} here · ${about}`),
        form(
          () => knock(false),
          h("label", {}, h("span", {}, "Name"), this.#name),
          this.#refusal,
          choices,
        ),
      ),
    );
  }

  connectedCallback() {
    this.#name.focus();
    this.#name.select();
  }

  /** @param {string} reason */
  refuse(reason) {
    [this.#refusal.textContent, this.#isKnocking] = [reason, false];
    this.#name.focus();
  }
}

customElements.define("room-door", Door);
