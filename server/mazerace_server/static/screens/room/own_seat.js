// Between races, who you are: your name, racer and team, and whether you race or watch.

import { savedName } from "../../net/identity.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { button, div, form, labelled, note } from "../../ui/elements.js";
import { LookPicker } from "../../ui/look_picker.js";
import { lookOf, tokenOf } from "../../ui/looks.js";
import { inTeamColour, teamTag } from "../../ui/teams.js";
import { inRoomMenu } from "./room_menu.js";

/** @import { Session } from "../../net/session.js" */

/** Your name and team, large enough to hold up to a friend. */
export class NameBadge extends View {
  #changed = whenChanged();
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
  }

  update() {
    const { me, room } = this.#session;
    if (!me) return;
    const [team, isDealt] = [this.#session.teamOf(me), room?.settings.names === "given"];
    if (!this.#changed(me.name, me.look, me.watching, team, isDealt)) return;
    fill(
      this,
      !me.watching && tokenOf(lookOf(me, 0)),
      note(isDealt ? "Today you are" : "You're in,"),
      h("h1", {}, h("bdi", {}, me.name)),
      team && inTeamColour(div("team", teamTag(team)), team),
    );
  }
}

export class SeatControls extends View {
  #name = h("input", { autocomplete: "nickname", enterkeyhint: "done" });
  #nameField = labelled("Name", inRoomMenu(this.#name, "Change your name"));
  #looks = h("div");
  #sit;
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const sit = () => session.ask({ type: "sit", watch: !session.me?.watching });
    this.#sit = inRoomMenu(button("", sit));
    this.#name.onchange = () => {
      session.ask({ type: "rename", name: this.#name.value });
      this.#name.dataset.asked = "yes";
    };
    fill(this.#looks, new LookPicker(session));
    fill(
      this,
      form(() => this.#name.blur(), this.#nameField, this.#sit),
      this.#looks,
    );
  }

  update() {
    const { me, room, crowd } = this.#session;
    if (!me || !room) return;
    setText(this.#sit, me.watching ? "Take a seat" : "Sit out");
    if (this.#name.dataset.asked && me.name === this.#name.value.trim()) savedName.set(me.name);
    if (this.#name.dataset.shown !== me.name) this.#name.dataset.shown = this.#name.value = me.name;
    this.#name.disabled = me.muted;
    this.#nameField.hidden = room.settings.names === "given";
    // A crowd has taken every look that can be chosen.
    this.#looks.hidden = Boolean(crowd);
  }
}

customElements.define("name-badge", NameBadge);
customElements.define("seat-controls", SeatControls);
