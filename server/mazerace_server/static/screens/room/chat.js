// The chat. It stays on the page through a race, so that a line half typed is kept.

import { stored } from "../../net/identity.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { button, buttons, div, form } from "../../ui/elements.js";

const REACTIONS = { "👏": "Applaud", "😂": "Laugh", "😮": "Gasp", "👋": "Wave" };
const isHidden = stored("localStorage", "chat hidden");

export class ChatBox extends View {
  #log = h("ol", { role: "log", "aria-label": "Chat" });
  #input = h("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #logChanged = whenChanged();
  #body = h("div");
  /** @type {unknown} */ #lastSeen;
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
    const toggle = () => {
      isHidden.set(isHidden.get() ? null : "yes");
      this.update();
    };
    this.#toggle = button("", toggle, "quiet");
    this.#clear = button("Clear for everybody", () => session.ask({ type: "clear_chat" }), "quiet");
    const send = () => {
      say(this.#input.value);
      if (!session.isBetweenRaces) this.#input.blur();
    };
    this.className = "card";
    fill(
      this.#body,
      this.#log,
      form(send, this.#input, h("button", {}, "Send")),
      buttons(...reactions, this.#clear),
    );
    fill(this, div("heading", h("h2", {}, "Chat"), this.#toggle), this.#body);
  }

  update() {
    const { chat, room, you, isBetweenRaces } = this.#session;
    const hasCompany = chat.length || this.#session.hasCompany;
    this.hidden = !(room?.settings.chat && hasCompany);
    this.#input.disabled = Boolean(this.#session.me?.muted);
    this.#clear.hidden = !(this.#session.isOwner && chat.length);
    this.#body.hidden = Boolean(isHidden.get());
    setText(this.#toggle, this.#body.hidden ? "Show chat" : "Hide chat");
    if (!isBetweenRaces) this.#releaseFocus();
    if (!this.#logChanged(chat, isBetweenRaces, this.#body.hidden)) return;
    fill(this.#log, ...chat.map(chatLine));
    this.#log.scrollTop = this.#log.scrollHeight;
    // The box is emptied only when the server echoes its text, so a refused line can be sent again.
    const last = chat.at(-1);
    const typed = this.#input.value.trim().replace(/\s+/g, " ");
    if (last?.id === you && last !== this.#lastSeen && last.text === typed) this.#input.value = "";
    this.#lastSeen = last;
  }

  /** In a race, only somebody typing keeps the focus, and not on a phone: its keys hide the maze. */
  #releaseFocus() {
    const focused = document.activeElement;
    const isTyping = focused === this.#input && this.#input.value;
    if (isTyping && !matchMedia("(pointer: coarse)").matches) return;
    if (focused instanceof HTMLElement && this.contains(focused)) focused.blur();
  }
}

/** @param {import("../../net/protocol.js").Chat} chat */
const chatLine = ({ name, text }) =>
  h("li", {}, h("bdi", { class: "mine" }, name), " ", h("bdi", {}, text));

customElements.define("chat-box", ChatBox);
