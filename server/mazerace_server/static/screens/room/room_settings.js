// The room's settings as lists: a few in view, and the rest under More settings.

import { controlField, fetchControls } from "../../ui/controls.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { div } from "../../ui/elements.js";
import { loading } from "../../ui/loading.js";
import { counted } from "../../ui/words.js";

/** @import { SettingControl } from "../../net/protocol.js" */

const GROUP_HEADINGS = { maze: "The maze", pieces: "Pieces", rules: "The race", room: "The room" };

export class RoomSettings extends View {
  /** @type {ReturnType<typeof controlField>[]} */ #controls = [];
  /** @type {HTMLElement[]} */ #groups = [];
  #about = h("p");
  #lists = h("div");
  #changed = whenChanged();
  #session;
  #isInView;

  /** @param {import("../../net/session.js").Session} session
   * @param {(control: SettingControl) => boolean} isInView */
  constructor(session, isInView) {
    super();
    this.#session = session;
    this.#isInView = isInView;
    fill(this, this.#about, this.#lists);
    loading(this.#lists, () => this.#loadControls());
  }

  update() {
    const { room, isHost, isOwner, isBetweenRaces, hasRoundsLeft, amendments } = this.#session;
    const state = [room?.settings, amendments, isHost, isOwner, isBetweenRaces, hasRoundsLeft];
    if (this.#changed(state)) this.#show();
  }

  #show() {
    const { room, isHost, isOwner, isBetweenRaces, hasRoundsLeft, amendments } = this.#session;
    if (!room) return;
    const midCup = hasRoundsLeft ? " Changes apply from the next round, and points stand." : "";
    setText(this.#about, room.about + (isBetweenRaces ? midCup : ""));
    const settings = { ...room.settings, ...amendments };
    for (const { control, show } of this.#controls)
      show(settings, isBetweenRaces && (control.group === "room" ? isOwner : isHost));
    for (const group of this.#groups) group.hidden = !group.querySelector("label:not([hidden])");
  }

  /** @param {Record<string, unknown>} settings */
  async #amend(settings) {
    const session = this.#session;
    const played = session.hasRoundsLeft ? (session.room?.cup?.round ?? 0) : 0;
    const endsCup = played > 0 && Number(settings.rounds) <= played;
    if (!endsCup || confirm(`End the cup now, after ${counted(played, "round")}?`))
      await session.ask({ type: "amend", settings });
    this.#show();
  }

  async #loadControls() {
    const controls = await fetchControls();
    this.#controls = controls.map((it) => controlField(it, (changes) => this.#amend(changes)));
    /** @param {(control: SettingControl) => boolean} isWanted */
    const fields = (isWanted) => {
      const wanted = this.#controls.filter(({ control }) => isWanted(control));
      return div("fields", ...wanted.map(({ field }) => field));
    };
    this.#groups = Object.entries(GROUP_HEADINGS).map(([group, heading]) => {
      const rest = fields((it) => !this.#isInView(it) && it.group === group);
      return h("div", {}, h("h2", {}, heading), rest);
    });
    const more = h("details", {}, h("summary", {}, "More settings"), ...this.#groups);
    fill(this.#lists, fields(this.#isInView), more);
    this.#show();
  }
}

customElements.define("room-settings", RoomSettings);
