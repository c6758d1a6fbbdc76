// The lobby: who is here, the invite and the settings.

import { savedName } from "../../net/identity.js";
import { address } from "../../net/server.js";
import { dialField, fetchDials } from "../../ui/dials.js";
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
  /** @type {ReturnType<typeof dialField>[]} */ #dials = [];
  #count = h("h2");
  #players = h("ul", { class: "rows long" });
  #playersChanged = whenChanged();
  #about = h("p");
  #settings = h("div");
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "done" });
  #managed = 0;
  #session;
  #bar;
  #begin;
  #sit;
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
        card(this.#count, this.#players, this.#bar, you),
        inviteCard(code, Boolean(session.room?.permanent)),
      ),
      card(h("h2", {}, "The next race"), this.#about, this.#settings, buttons(...sheets)),
    );
    loading(this.#settings, () => this.#offerDials());
  }

  update() {
    const { room, me, isHost, results } = this.#session;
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
    if (this.#playersChanged(room.players, room.host, this.#managed))
      refill(this.#players, ...room.players.map((player) => this.#line(player)));
    for (const { show } of this.#dials) show(room.settings, isHost);
    this.#bar.update();
  }

  async #offerDials() {
    /** @param {object} settings */
    const amend = (settings) => this.#session.ask({ type: "amend", settings });
    this.#dials = (await fetchDials()).map((dial) => dialField(dial, amend));
    /** @param {boolean} isMain */
    const fields = (isMain) =>
      h(
        "div",
        { class: "fields" },
        ...this.#dials.filter(({ dial }) => dial.is_main === isMain).map(({ field }) => field),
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
    const { you, room, isHost } = this.#session;
    const notes = [
      player.id === you && "you",
      player.id === room?.host && "host",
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
    if (isHost && player.id !== you) line.append(...this.#powersOver(player));
    return line;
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
    /** @param {string} label @param {string} type */
    const order = (label, type, extra = {}) =>
      h(
        "button",
        { "data-key": type, onclick: () => this.#session.ask({ type, id, ...extra }) },
        label,
      );
    if (!isOpen) return [opener];
    const forPeople = bot
      ? []
      : [
          order(muted ? "Unmute" : "Mute", "mute", { muted: !muted }),
          order("Make host", "hand_over"),
        ];
    return [opener, buttons(...forPeople, order("Remove", "remove"))];
  }
}

customElements.define("room-lobby", Lobby);
