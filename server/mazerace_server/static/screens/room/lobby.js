// The lobby: who is here, the invite and the settings.

import { savedName } from "../../net/identity.js";
import { address } from "../../net/server.js";
import { controlField, fetchControls } from "../../ui/controls.js";
import { View, fill, h, refill, setText, whenChanged } from "../../ui/dom.js";
import { button, buttons, card, div, faint, form, labelled } from "../../ui/elements.js";
import { LookPicker } from "../../ui/look_picker.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { loading } from "../../ui/loading.js";
import { copy } from "../../ui/sharing.js";
import { counted } from "../../ui/words.js";
import { inviteCard, inviteTo } from "./invite.js";
import { ReadyBar } from "./ready_bar.js";
import { inRoomMenu, showRoomMenu } from "./room_menu.js";

/** @import { Player, RemovedPlayer, SettingControl } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const GROUP_HEADINGS = { maze: "The maze", pieces: "Pieces", rules: "The race", room: "The room" };

export class Lobby extends View {
  static KEYS = ["1", "2", "4", "9"];
  /** @type {ReturnType<typeof controlField>[]} */ #controls = [];
  /** @type {HTMLElement[]} */ #groups = [];
  #count = h("h2");
  #players = h("ul", { class: "rows long" });
  #playersChanged = whenChanged();
  #about = h("p");
  #settings = h("div");
  #removed = h("ul", { class: "rows", "aria-label": "Removed players" });
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "done" });
  #openMenuId = 0;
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
    const warning = "Close the room for good? Its invite will stop working.";
    const close = () => confirm(warning) && session.ask({ type: "close_room" });
    this.#close = button("Close this room", close, "quiet");
    this.#name.onchange = () => {
      session.ask({ type: "rename", name: this.#name.value });
      this.#name.dataset.asked = "yes";
    };
    inRoomMenu(this.#name, "Change your name");
    for (const control of [this.#sit, this.#close]) inRoomMenu(control);
    const you = form(() => this.#name.blur(), labelled("Name", this.#name), this.#sit);
    /** @param {string} file @param {string} label */
    const csvLink = (file, label) => {
      const href = address(`api/rooms/${code}/${file}.csv`);
      return inRoomMenu(h("a", { class: "button quiet", href, download: true }, label));
    };
    const downloads = [csvLink("races", "Races as CSV"), csvLink("table", "Cup table as CSV")];
    const players = card(this.#count, this.#players, this.#removed, this.#bar, you);
    players.append(new LookPicker(session));
    const actions = buttons(...downloads, this.#close);
    this.className = "columns";
    fill(
      this,
      div("stack", players, inviteCard(code, Boolean(session.room?.permanent))),
      card(h("h2", {}, "The next race"), this.#about, this.#settings, actions),
    );
    loading(this.#settings, () => this.#loadControls());
  }

  update() {
    const { room, me, isHost, isOwner, results } = this.#session;
    if (!room || !me) return;
    const racers = room.players.filter(({ watching }) => !watching).length;
    setText(this.#count, `Racers ${racers}/${room.settings.max_racers}`);
    const midCup = this.#session.hasRoundsLeft
      ? " Changes apply from the next round, and points stand."
      : "";
    setText(this.#about, room.about + midCup);
    setText(this.#sit, me.watching ? "Take a seat" : "Sit out");
    this.#begin.hidden =
      !isHost || me.watching || room.players.filter(({ bot }) => !bot).length < 2;
    this.#results.hidden = !results;
    if (this.#name.dataset.asked && me.name === this.#name.value.trim()) savedName.set(me.name);
    if (this.#name.dataset.shown !== me.name) this.#name.dataset.shown = this.#name.value = me.name;
    this.#close.hidden = !isOwner;
    this.#removed.hidden = !room.removed.length;
    this.#name.disabled = me.muted;
    if (this.#playersChanged(room.players, room.host, room.removed, this.#openMenuId)) {
      refill(this.#players, ...room.players.map((player) => this.#playerLine(player)));
      refill(this.#removed, ...room.removed.map((player) => this.#removedLine(player)));
    }
    const settings = { ...room.settings, ...this.#session.amendments };
    for (const { control, show } of this.#controls)
      show(settings, control.group === "room" ? isOwner : isHost);
    for (const group of this.#groups) group.hidden = !group.querySelector("label:not([hidden])");
    this.#bar.update();
  }

  /** @param {string} key One of `KEYS`. */
  useKey(key) {
    if (key === "1") copy(inviteTo(this.#session.room?.code ?? ""));
    else if (key === "2") this.querySelector(".qr-switch")?.dispatchEvent(new MouseEvent("click"));
    else if (key === "4") this.#players.querySelector("button")?.focus();
    else showRoomMenu(this.closest("room-screen") ?? this);
  }

  /** @param {Record<string, unknown>} settings */
  async #amend(settings) {
    const session = this.#session;
    const played = session.hasRoundsLeft ? (session.room?.cup?.round ?? 0) : 0;
    const endsCup = played > 0 && Number(settings.rounds) <= played;
    if (!endsCup || confirm(`End the cup now, after ${counted(played, "round")}?`))
      await session.ask({ type: "amend", settings });
    this.update();
  }

  async #loadControls() {
    const controls = await fetchControls();
    this.#controls = controls.map((it) => controlField(it, (changes) => this.#amend(changes)));
    /** @param {(control: SettingControl) => boolean} isWanted */
    const fields = (isWanted) => {
      const wanted = this.#controls.filter(({ control }) => isWanted(control));
      return div("fields", ...wanted.map(({ field }) => field));
    };
    this.#groups = Object.entries(GROUP_HEADINGS).map(([group, heading]) =>
      h(
        "div",
        {},
        h("h2", {}, heading),
        fields((it) => !it.is_main && it.group === group),
      ),
    );
    fill(
      this.#settings,
      fields((it) => it.is_main),
      h("details", {}, h("summary", {}, "More settings"), ...this.#groups),
    );
    this.update();
  }

  /** @param {Player} player */
  #playerLine(player) {
    const { you, room, isOwner } = this.#session;
    const notes = [
      player.id === you && "you",
      player.owner ? "owner" : player.id === room?.host && "stand-in host",
      player.watching && "watching",
      player.muted && "muted",
      player.wins && counted(player.wins, "win"),
    ];
    const look = player.watching ? { name: "–", colour: "#c9c9d4" } : lookOf(player, you);
    const state = player.connected
      ? player.ready && h("span", { class: "good" }, "ready")
      : h("span", { class: "warning" }, "away");
    const tag = nameTag(look, player.name, player.bot && !player.watching);
    const line = h("li", {}, tag, faint(notes.filter(Boolean).join(" · ")), state);
    if (isOwner && !player.owner) line.append(...this.#ownerButtons(player));
    return line;
  }

  /** @param {RemovedPlayer} player */
  #removedLine({ id, name }) {
    const readmit = () => this.#session.ask({ type: "readmit", id });
    const readmitButton = button("Let back in", readmit, "quiet");
    return h("li", {}, h("bdi", {}, name), faint("removed"), readmitButton);
  }

  /** @param {Player} player */
  #ownerButtons({ id, name, bot, muted }) {
    const isOpen = this.#openMenuId === id;
    const onclick = () => {
      this.#openMenuId = isOpen ? 0 : id;
      this.update();
    };
    const aria = { "aria-label": `Manage ${name}`, "aria-expanded": String(isOpen) };
    const opener = h("button", { class: "quiet", ...aria, "data-key": id, onclick }, "⋯");
    if (!isOpen) return [opener];
    /** @param {string} label @param {{type: "mute" | "hand_over" | "remove", muted?: boolean}} message */
    const action = (label, message, question = "") => {
      const send = () => (!question || confirm(question)) && this.#session.ask({ ...message, id });
      return h("button", { "data-key": message.type, onclick: send }, label);
    };
    const mayHandOver = !bot && !this.#session.room?.permanent;
    return [
      opener,
      buttons(
        !bot && action(muted ? "Unmute" : "Mute", { type: "mute", muted: !muted }),
        mayHandOver &&
          action("Make owner", { type: "hand_over" }, `Give the room to ${name} for good?`),
        action(
          "Remove",
          { type: "remove" },
          bot ? "" : `Remove ${name}? You can let them back in.`,
        ),
      ),
    ];
  }
}

customElements.define("room-lobby", Lobby);
