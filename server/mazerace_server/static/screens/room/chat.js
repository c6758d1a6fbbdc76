// The chat. It stays on the page through a race, so that a line half typed is kept.

import { stored } from "../../net/identity.js";
import { View, button, buttons, fill, form, h, setText, whenChanged } from "../../ui/dom.js";

const REACTIONS = { "👏": "Applaud", "😂": "Laugh", "😮": "Gasp", "👋": "Wave" };
const isHidden = stored("localStorage", "chat hidden");

export class ChatBox extends View {
  #log = h("ol", { role: "log", "aria-label": "Chat" });
  #line = h("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #logChanged = whenChanged();
  #body = h("div");
  /** @type {unknown} */ #cleared;
  #toggle;
  #clear;
  #session;

  /** @param {import("../../net/session.js").Session} session */
  constructor(session) {
    super();
    this.#session = session;
    /** @param {string} text */
    const say = (text) => text.trim() && session.ask({ type: "chat", text });
    const reactions = Object.entries(REACTIONS).map(([sign, label]) =>
      h("button", { "aria-label": label, onclick: () => say(sign) }, sign),
    );
    this.#toggle = button(
      "",
      () => (isHidden.set(isHidden.get() ? null : "yes"), this.update()),
      "quiet",
    );
    this.#clear = button("Clear for everybody", () => session.ask({ type: "clear_chat" }), "quiet");
    const send = () => {
      say(this.#line.value);
      if (!session.isBetweenRaces) this.#line.blur();
    };
    this.className = "card";
    fill(
      this.#body,
      this.#log,
      form(send, this.#line, h("button", {}, "Send")),
      buttons(...reactions, this.#clear),
    );
    fill(this, h("div", { class: "heading" }, h("h2", {}, "Chat"), this.#toggle), this.#body);
  }

  update() {
    const { chat, room, you, isBetweenRaces } = this.#session;
    const hasCompany = chat.length || this.#session.hasCompany;
    this.hidden = !(room?.settings.chat && hasCompany);
    this.#line.disabled = Boolean(this.#session.me?.muted);
    this.#clear.hidden = !(this.#session.isOwner && chat.length);
    this.#body.hidden = Boolean(isHidden.get());
    setText(this.#toggle, this.#body.hidden ? "Show chat" : "Hide chat");
    // A phone's keyboard would cover the maze.
    const isTyping =
      document.activeElement === this.#line &&
      this.#line.value &&
      !matchMedia("(pointer: coarse)").matches;
    if (
      !isBetweenRaces &&
      !isTyping &&
      document.activeElement instanceof HTMLElement &&
      this.contains(document.activeElement)
    )
      document.activeElement.blur();
    if (this.#logChanged(chat, isBetweenRaces, this.#body.hidden)) {
      fill(
        this.#log,
        ...chat.map(({ name, text }) =>
          h("li", {}, h("bdi", { class: "mine" }, name), " ", h("bdi", {}, text)),
        ),
      );
      this.#log.scrollTop = this.#log.scrollHeight;
      // The line is cleared when it comes back, so one that is refused can be sent again.
      const last = chat.at(-1);
      if (
        last?.id === you &&
        last !== this.#cleared &&
        last.text === this.#line.value.trim().replace(/\s+/g, " ")
      )
        this.#line.value = "";
      this.#cleared = last;
    }
  }
}

customElements.define("chat-box", ChatBox);
