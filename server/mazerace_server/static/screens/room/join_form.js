// The form that an invite leads to: it asks for a name, and whether to race or watch.

import { savedName } from "../../net/identity.js";
import { View, fill, h } from "../../ui/dom.js";
import { button, buttons, card, form, labelled, note } from "../../ui/elements.js";
import { counted } from "../../ui/words.js";

export class JoinForm extends View {
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "go", value: savedName.get() });
  #refusal = h("p", { class: "warning", role: "alert" });
  #isSubmitted = false;

  /**
   * @param {import("../../net/protocol.js").RoomSummary} room
   * @param {(seat: import("../../net/seat_memory.js").Seat) => void} enter
   */
  constructor({ racers, about, host }, enter) {
    super();
    /** @param {boolean} watch */
    const submit = (watch) => {
      if (!this.#isSubmitted) enter({ name: this.#name.value, watch, token: null });
      this.#isSubmitted = true;
    };
    const heading = host
      ? h("h1", {}, h("bdi", {}, host), " invites you to a race.")
      : h("h1", {}, "You're invited to a race.");
    const choices = buttons(
      h("button", { class: "primary" }, "Join"),
      button("Watch", () => submit(true)),
    );
    this.className = "narrow";
    const fields = form(() => submit(false), labelled("Name", this.#name), this.#refusal, choices);
    fill(this, card(heading, note(`${counted(racers, "racer")} here · ${about}`), fields));
  }

  connectedCallback() {
    this.#name.focus();
    this.#name.select();
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#refusal.textContent = reason;
    this.#isSubmitted = false;
    this.#name.focus();
  }
}

customElements.define("join-form", JoinForm);
