// The lobby: who is here, the invite and the settings.

import { savedName } from "../../net/identity.js";
import { address } from "../../net/server.js";
import { controlField, fetchControls } from "../../ui/controls.js";
import {
  View,
  button,
  buttons,
  card,
  faint,
  fill,
  form,
  h,
  refill,
  setText,
  whenChanged,
} from "../../ui/dom.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { loading } from "../../ui/waiting.js";
import { counted } from "../../ui/words.js";
import { inviteCard } from "./invite.js";
import { ReadyBar } from "./ready_bar.js";

/** @import { Player } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class Lobby extends View {
  /** @type {ReturnType<typeof controlField>[]} */ #controls = [];
  #count = h("h2");
  #players = h("ul", { class: "rows long" });
  #playersChanged = whenChanged();
  #about = h("p");
  #settings = h("div");
  #removed = h("ul", { class: "rows", "aria-label": "Removed players" });
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "done" });
  #managed = 0;
  #session;
  #bar;
  #begin;
  #sit;
  #close;
  #results;

  /** @param {Session} session @param {() => void} showResults */
  constructor(session, showResults) {
    super();
    const code = session.room?.code ?? "";
    this.#session = session;
    this.#begin = button("Start now", () => session.ask({ type: "begin" }));
    this.#results = button("Results", showResults);
    this.#bar = new ReadyBar(session, () => "Ready", this.#begin, this.#results);
    this.#sit = button("", () => session.ask({ type: "sit", watch: !session.me?.watching }));
    this.#close = button(
      "Close this room",
      () =>
        confirm("Close the room for good? Its invite will stop working.") &&
        session.ask({ type: "close_room" }),
      "quiet",
    );
    this.#name.onchange = () => {
      session.ask({ type: "rename", name: this.#name.value });
      this.#name.dataset.asked = "yes";
    };
    const you = form(
      () => this.#name.blur(),
      h("label", {}, h("span", {}, "Name"), this.#name),
      this.#sit,
    );
    const sheets = [
      ["races", "Races as CSV"],
      ["table", "Cup table as CSV"],
    ].map(([what, label]) =>
      h(
        "a",
        { class: "button quiet", href: address(`api/rooms/${code}/${what}.csv`), download: true },
        label,
      ),
    );
    this.className = "columns";
    fill(
      this,
      h(
        "div",
        { class: "stack" },
        card(this.#count, this.#players, this.#removed, this.#bar, you),
        inviteCard(code, Boolean(session.room?.permanent)),
      ),
      card(
        h("h2", {}, "The next race"),
        this.#about,
        this.#settings,
        buttons(...sheets, this.#close),
      ),
    );
    loading(this.#settings, () => this.#offerControls());
  }

  update() {
    const { room, me, isHost, isOwner, results } = this.#session;
    if (!room || !me) return;
    const racers = room.players.filter(({ watching }) => !watching).length;
    setText(this.#count, `Racers ${racers}/${room.settings.max_racers}`);
    const midCup = this.#session.isInCup
      ? " Changes apply from the next round, and points stand."
      : "";
    setText(this.#about, room.about + midCup);
    setText(this.#sit, me.watching ? "Take a seat" : "Sit out");
    this.#begin.hidden =
      !isHost || me.watching || room.players.filter(({ bot }) => !bot).length < 2;
    this.#results.hidden = !results;
    if (this.#name.dataset.asked && me.name === this.#name.value.trim()) savedName.set(me.name);
    if (this.#name.dataset.shown !== me.name) this.#name.dataset.shown = this.#name.value = me.name;
    [this.#close.hidden, this.#removed.hidden] = [!isOwner, !room.removed.length];
    this.#name.disabled = me.muted;
    if (this.#playersChanged(room.players, room.host, room.removed, this.#managed)) {
      refill(this.#players, ...room.players.map((player) => this.#line(player)));
      refill(this.#removed, ...room.removed.map((player) => this.#removedLine(player)));
    }
    for (const { control, show } of this.#controls)
      show(room.settings, control.group === "room" ? isOwner : isHost);
    this.#bar.update();
  }

  async #offerControls() {
    /** @param {Record<string, unknown>} settings */
    const amend = (settings) => this.#session.ask({ type: "amend", settings });
    this.#controls = (await fetchControls()).map((control) => controlField(control, amend));
    /** @param {boolean} isMain */
    const fields = (isMain) =>
      h(
        "div",
        { class: "fields" },
        ...this.#controls
          .filter(({ control }) => control.is_main === isMain)
          .map(({ field }) => field),
      );
    fill(
      this.#settings,
      fields(true),
      h("details", {}, h("summary", {}, "More settings"), fields(false)),
    );
    this.update();
  }

  /** @param {Player} player */
  #line(player) {
    const { you, room, isOwner } = this.#session;
    const notes = [
      player.id === you && "you",
      player.owner ? "owner" : player.id === room?.host && "stand-in host",
      player.watching && "watching",
      player.muted && "muted",
      player.wins && counted(player.wins, "win"),
    ];
    const look = player.watching ? { glyph: "–", colour: "#c9c9d4" } : lookOf(player, you);
    const state = player.connected
      ? player.ready && h("span", { class: "good" }, "ready")
      : h("span", { class: "warning" }, "away");
    const line = h(
      "li",
      {},
      nameTag(look, player.name, player.bot && !player.watching),
      faint(notes.filter(Boolean).join(" · ")),
      state,
    );
    if (isOwner && !player.owner) line.append(...this.#powersOver(player));
    return line;
  }

  /** @param {{id: number, name: string}} player */
  #removedLine({ id, name }) {
    const readmit = button(
      "Let back in",
      () => this.#session.ask({ type: "readmit", id }),
      "quiet",
    );
    return h("li", {}, h("bdi", {}, name), faint("removed"), readmit);
  }

  /** @param {Player} player */
  #powersOver({ id, name, bot, muted }) {
    const isOpen = this.#managed === id;
    const onclick = () => {
      this.#managed = isOpen ? 0 : id;
      this.update();
    };
    const opener = h(
      "button",
      {
        class: "quiet",
        "aria-label": `Manage ${name}`,
        "aria-expanded": String(isOpen),
        "data-key": id,
        onclick,
      },
      "⋯",
    );
    if (!isOpen) return [opener];
    /** @param {string} label @param {{type: "mute" | "hand_over" | "remove", muted?: boolean}} message */
    const order = (label, message, question = "") => {
      const send = () => (!question || confirm(question)) && this.#session.ask({ ...message, id });
      return h("button", { "data-key": message.type, onclick: send }, label);
    };
    const mayHandOver = !bot && !this.#session.room?.permanent;
    return [
      opener,
      buttons(
        !bot && order(muted ? "Unmute" : "Mute", { type: "mute", muted: !muted }),
        mayHandOver &&
          order("Make owner", { type: "hand_over" }, `Give the room to ${name} for good?`),
        order("Remove", { type: "remove" }, bot ? "" : `Remove ${name}? You can let them back in.`),
      ),
    ];
  }
}

customElements.define("room-lobby", Lobby);
