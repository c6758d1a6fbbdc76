// The lobby: who is here, the invite and the settings.

import { address } from "../../net/server.js";
import { View, fill, h, setText } from "../../ui/dom.js";
import { button, buttons, card, div, faint } from "../../ui/elements.js";
import { KeyedList } from "../../ui/keyed_list.js";
import { discLook, lookOf, nameTag } from "../../ui/looks.js";
import { copy } from "../../ui/sharing.js";
import { teamShape } from "../../ui/teams.js";
import { counted } from "../../ui/words.js";
import { inviteCard, inviteTo } from "./invite.js";
import { NameBadge, SeatControls } from "./own_seat.js";
import { closeRoomButton, playerActions, removedLine } from "./player_actions.js";
import { ReadyBar } from "./ready_bar.js";
import { inRoomMenu, showRoomMenu } from "./room_menu.js";
import { RoomSettings } from "./room_settings.js";

/** @import { Player, RemovedPlayer } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */
/** @typedef {Player & {isHost: boolean, isManaged: boolean, isOpen: boolean, teams: number,
 *   isInCrowd: boolean}} Line */

export class Lobby extends View {
  static KEYS = ["1", "2", "4", "9"];
  #count = h("h2");
  #players = new KeyedList(h("ul", { class: "rows long" }), (/** @type {Line} */ line) =>
    this.#playerLine(line),
  );
  #removed = new KeyedList(
    h("ul", { class: "rows", "aria-label": "Removed players" }),
    (/** @type {RemovedPlayer} */ player) => removedLine(this.#session, player),
  );
  #openMenuId = 0;
  #session;
  #parts;
  #badge;
  #begin;
  #close;
  #results;

  /** @param {Session} session @param {() => void} showResults */
  constructor(session, showResults) {
    super();
    this.#session = session;
    this.#begin = button("Start now", () => session.ask({ type: "begin" }));
    this.#results = button("Results", showResults);
    this.#close = inRoomMenu(closeRoomButton(session));
    this.#badge = new NameBadge(session);
    const bar = new ReadyBar(session, () => "Ready", this.#begin, this.#results);
    const seat = new SeatControls(session);
    const settings = new RoomSettings(session, ({ is_main }) => is_main);
    this.#parts = [this.#badge, bar, seat, settings];
    /** @param {string} file @param {string} label */
    const csvLink = (file, label) => {
      const href = address(`api/rooms/${session.code}/${file}.csv`);
      return inRoomMenu(h("a", { class: "button quiet", href, download: true }, label));
    };
    const actions = buttons(
      csvLink("races", "Races as CSV"),
      csvLink("table", "Cup table as CSV"),
      csvLink("players", "Players as CSV"),
      this.#close,
    );
    const lists = [this.#players.element, this.#removed.element];
    this.className = "columns";
    fill(
      this,
      div("stack", card(this.#count, this.#badge, ...lists, bar, seat), inviteCard(session)),
      card(h("h2", {}, "The next race"), settings, actions),
    );
  }

  update() {
    const { room, me, isHost, isOwner, results, racerCount, crowd, listed } = this.#session;
    if (!room || !me) return;
    const ready = crowd ? ` · ${crowd.ready} ready` : "";
    setText(this.#count, `Racers ${racerCount}/${room.settings.max_racers}${ready}`);
    this.#begin.hidden = !isHost || me.watching || !this.#session.hasCompany;
    this.#results.hidden = !results;
    this.#close.hidden = !isOwner;
    this.#badge.hidden = room.settings.names !== "given" && me.team === null;
    this.#removed.element.hidden = !room.removed.length;
    this.#removed.show(room.removed);
    this.#players.show(
      listed.map((player) => ({
        ...player,
        ping_ms: null,
        isHost: player.id === room.host,
        isManaged: isOwner && !player.owner,
        isOpen: player.id === this.#openMenuId,
        teams: room.teams.length,
        isInCrowd: Boolean(crowd),
      })),
    );
    for (const part of this.#parts) part.update();
  }

  /** @param {string} key One of `KEYS`. */
  useKey(key) {
    if (key === "1") copy(inviteTo(this.#session));
    else if (key === "2") this.querySelector(".qr-switch")?.dispatchEvent(new MouseEvent("click"));
    else if (key === "4") this.#players.element.querySelector("button")?.focus();
    else showRoomMenu(this.closest("room-screen") ?? this);
  }

  /** @param {Line} player */
  #playerLine(player) {
    const { you } = this.#session;
    const notes = [
      player.id === you && "you",
      player.owner ? "owner" : player.isHost && "stand-in host",
      player.watching && "watching",
      player.muted && "muted",
      player.wins && counted(player.wins, "win"),
    ];
    const look = player.watching ? discLook("–") : lookOf(player, you);
    const state = player.connected
      ? player.ready && h("span", { class: "good" }, "ready")
      : h("span", { class: "warning" }, "away");
    // Hundreds of pictures would make the page slow.
    const tag = player.isInCrowd
      ? h("bdi", {}, player.name)
      : nameTag(look, player.name, player.bot);
    const team = this.#session.teamOf(player);
    const about = faint(notes.filter(Boolean).join(" · "));
    const line = h("li", {}, tag, team && teamShape(team), about, state);
    if (player.isManaged) line.append(this.#menuButton(player));
    if (player.isManaged && player.isOpen) line.append(playerActions(this.#session, player));
    return line;
  }

  /** @param {Line} player */
  #menuButton({ id, name, isOpen }) {
    const onclick = () => {
      this.#openMenuId = isOpen ? 0 : id;
      this.update();
    };
    const aria = { "aria-label": `Manage ${name}`, "aria-expanded": String(isOpen) };
    return h("button", { class: "quiet", ...aria, "data-key": id, onclick }, "⋯");
  }
}

customElements.define("room-lobby", Lobby);
