// The form on the way into a room. It asks for a name and, after an invite, whether to race or watch.

import { hasChosenName, savedName } from "../../net/identity.js";
import { View, fill, h, setText } from "../../ui/dom.js";
import { button, buttons, card, form, labelled, note } from "../../ui/elements.js";
import { counted } from "../../ui/words.js";

export class JoinForm extends View {
  #name = h("input", {
    autocomplete: "nickname",
    enterkeyhint: "go",
    value: hasChosenName() && savedName.get(),
  });
  #nameField = labelled("Name", this.#name);
  #refusal = h("p", { class: "warning", role: "alert" });
  #join = h("button", { class: "primary" });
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
    setText(this.#join, invitedTo ? "Join" : "Continue");
    this.#nameField.hidden = invitedTo?.settings.names === "given";
    const choices = buttons(this.#join, invitedTo && button("Watch", () => submit(true)));
    this.className = "narrow";
    const fields = form(() => submit(false), this.#nameField, this.#refusal, choices);
    fill(this, card(...introduction(invitedTo), fields));
  }

  connectedCallback() {
    this.#focus();
    this.#name.select();
  }

  /** @param {import("../../net/server.js").Refused} why */
  refuse({ code, message }) {
    const isShutOut = code === "room_full" || code === "locked";
    setText(this.#refusal, isShutOut ? `${message} The host has been told.` : message);
    if (isShutOut) setText(this.#join, "Try again");
    // The room may have stopped dealing names since this form was shown.
    if (code === "bad_name") this.#nameField.hidden = false;
    this.#isSubmitted = false;
    this.#focus();
  }

  #focus() {
    (this.#nameField.hidden ? this.#join : this.#name).focus();
  }
}

/** @param {import("../../net/protocol.js").RoomSummary | null} invitedTo */
function introduction(invitedTo) {
  if (!invitedTo)
    return [
      h("h1", {}, "What's your name?"),
      note("Other players will see it. A nickname will do."),
    ];
  const { racers, about, host, settings } = invitedTo;
  const areNamesDealt = settings.names === "given";
  const heading =
    host && !areNamesDealt
      ? h("h1", {}, h("bdi", {}, host), " invites you to a race.")
      : h("h1", {}, "You're invited to a race.");
  return [
    heading,
    note(racers ? `${counted(racers, "racer")} here · ${about}` : about),
    areNamesDealt && h("p", {}, "Join, and find out your name for today."),
  ];
}

customElements.define("join-form", JoinForm);
