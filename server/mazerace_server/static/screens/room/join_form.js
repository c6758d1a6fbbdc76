// The form on the way into a room. It asks for a name and, after an invite, whether to race or watch.

import { hasChosenName, savedName } from "../../net/identity.js";
import { View, fill, h } from "../../ui/dom.js";
import { button, buttons, card, form, labelled, note } from "../../ui/elements.js";
import { counted } from "../../ui/words.js";

export class JoinForm extends View {
  #name = h("input", {
    autocomplete: "nickname",
    enterkeyhint: "go",
    value: hasChosenName() && savedName.get(),
  });
  #refusal = h("p", { class: "warning", role: "alert" });
  #isSubmitted = false;

  /**
   * @param {import("../../net/protocol.js").RoomSummary | null} invitedTo
   * @param {(seat: import("../../net/seat_memory.js").Seat) => void} enter
   */
  constructor(invitedTo, enter) {
    super();
    /** @param {boolean} watch */
    const submit = (watch) => {
      if (!this.#isSubmitted) enter({ name: this.#name.value, watch, token: null });
      this.#isSubmitted = true;
    };
    const choices = buttons(
      h("button", { class: "primary" }, invitedTo ? "Join" : "Continue"),
      invitedTo && button("Watch", () => submit(true)),
    );
    this.className = "narrow";
    const fields = form(() => submit(false), labelled("Name", this.#name), this.#refusal, choices);
    fill(this, card(...introduction(invitedTo), fields));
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

/** @param {import("../../net/protocol.js").RoomSummary | null} invitedTo */
function introduction(invitedTo) {
  if (!invitedTo)
    return [
      h("h1", {}, "What's your name?"),
      note("Other players will see it. A nickname will do."),
    ];
  const { racers, about, host } = invitedTo;
  const heading = host
    ? h("h1", {}, h("bdi", {}, host), " invites you to a race.")
    : h("h1", {}, "You're invited to a race.");
  return [heading, note(racers ? `${counted(racers, "racer")} here · ${about}` : about)];
}

customElements.define("join-form", JoinForm);
