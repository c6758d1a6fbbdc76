// The chat. It stays on the page through a race, so that a line half typed is kept.

import { endTyping } from "../../game/input.js";
import { stored } from "../../net/identity.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { button, buttons, div, form } from "../../ui/elements.js";
import { notify } from "../../ui/notice.js";
import { inRoomMenu } from "./room_menu.js";

const REACTIONS = { "👏": "Applaud", "😂": "Laugh", "😮": "Gasp", "👋": "Wave" };
const FIRST_REACTION_KEY = 5;
const isHidden = stored("localStorage", "chat hidden");

export class ChatBox extends View {
  #log = h("ol", { role: "log", "aria-label": "Chat" });
  #input = h("input", {
    "aria-label": "Message",
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #logChanged = whenChanged();
  #body = h("div");
  #newLine = h("button", { class: "new-line primary", hidden: true, onclick: () => this.#open() });
  #newLineChanged = whenChanged();
  #isInView = false;
  #lastSeen = "";
  #toggle;
  #clear;
  #session;

  /** @param {import("../../net/session.js").Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const reactions = Object.entries(REACTIONS).map(([sign, label]) =>
      h("button", { "aria-label": label, onclick: () => this.#say(sign) }, sign),
    );
    const toggle = () => {
      isHidden.set(isHidden.get() ? null : "yes");
      this.update();
    };
    this.#toggle = button("", toggle, "quiet");
    this.#clear = button("Clear for everybody", () => session.ask({ type: "clear_chat" }), "quiet");
    inRoomMenu(this.#toggle);
    inRoomMenu(this.#clear, "Clear the chat");
    this.#input.onkeydown = (event) => void (event.key === "Escape" && this.#input.blur());
    this.className = "card";
    fill(
      this.#body,
      this.#log,
      form(() => this.#sendTyped(), this.#input, h("button", {}, "Send")),
      buttons(...reactions, this.#clear),
    );
    fill(this, div("heading", h("h2", {}, "Chat"), this.#toggle), this.#body, this.#newLine);
  }

  connectedCallback() {
    const observer = new IntersectionObserver(
      (changes) => {
        this.#isInView = changes[changes.length - 1].intersectionRatio > 0.9;
        this.update();
      },
      { threshold: 0.9 },
    );
    observer.observe(this.#log);
    this.signal.addEventListener("abort", () => observer.disconnect());
    // Whoever presses something else has finished typing.
    this.listen("pointerdown", endTyping);
  }

  /** Returns whether the key is one of the chat's. @param {string} key */
  useKey(key) {
    const sign = Object.keys(REACTIONS)[Number(key) - FIRST_REACTION_KEY];
    if (this.hidden || !(sign || key === "/")) return false;
    if (sign) this.#say(sign);
    else {
      this.#open();
      this.#input.focus();
    }
    return true;
  }

  update() {
    const { chat, room, isBetweenRaces } = this.#session;
    const hasCompany = chat.length || this.#session.hasCompany;
    this.hidden = !(room?.settings.chat && hasCompany);
    this.#input.disabled = Boolean(this.#session.me?.muted);
    this.#clear.hidden = !(this.#session.isOwner && chat.length);
    this.#body.hidden = Boolean(isHidden.get());
    setText(this.#toggle, this.#body.hidden ? "Show chat" : "Hide chat");
    this.#input.placeholder = isBetweenRaces
      ? "Say something"
      : "An arrow key or Esc leaves the chat";
    if (!isBetweenRaces) this.#releaseFocus();
    this.#showNewLine();
    if (!this.#logChanged(chat, isBetweenRaces, this.#body.hidden)) return;
    fill(this.#log, ...chat.map(chatLine));
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {string} text */
  #say(text) {
    return this.#session.ask({ type: "chat", text });
  }

  /** The box is emptied at once, ready for the next line. One that fails is put back. */
  async #sendTyped() {
    const text = this.#input.value;
    this.#input.value = "";
    if (!text.trim() || (await this.#say(text))) return;
    if (this.#input.value) notify(`Not sent: ${text}`);
    else this.#input.value = text;
  }

  #open() {
    isHidden.set(null);
    this.update();
    this.scrollIntoView({ block: "nearest" });
  }

  /** While the chat is scrolled out of view, its latest line floats over the page until read. */
  #showNewLine() {
    const { chat, you, isBetweenRaces } = this.#session;
    const last = chat.at(-1);
    const latest = JSON.stringify([chat.length, last]);
    if (this.#isInView && isBetweenRaces) this.#lastSeen = latest;
    const isUnread = last && last.id !== you && latest !== this.#lastSeen;
    this.#newLine.hidden = !(isUnread && isBetweenRaces && !this.#body.hidden);
    if (!this.#newLineChanged(this.#newLine.hidden, latest)) return;
    const shown = !this.#newLine.hidden && last;
    fill(
      this.#newLine,
      shown && h("span", {}, h("bdi", {}, shown.name), ": ", h("bdi", {}, shown.text)),
    );
  }

  /** In a race the box keeps the focus, or what is typed next would steer. A phone's doesn't,
   * because its keys hide the maze. */
  #releaseFocus() {
    const focused = document.activeElement;
    if (focused === this.#input && !matchMedia("(pointer: coarse)").matches) return;
    if (focused instanceof HTMLElement && this.contains(focused)) focused.blur();
  }
}

/** @param {import("../../net/protocol.js").Chat} chat */
const chatLine = ({ name, text }) =>
  h("li", {}, h("bdi", { class: "mine" }, name), " ", h("bdi", {}, text));

customElements.define("chat-box", ChatBox);
