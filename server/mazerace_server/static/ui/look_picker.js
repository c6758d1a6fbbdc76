// Choosing a creature and a colour.

import { View, fill, h, refill, whenChanged } from "./dom.js";
import { div } from "./elements.js";
import { COLOURS, CREATURES, lookFrom, partsOf, pickedLook } from "./looks.js";
import { racerLook, rememberLook, tokenOf } from "./looks.js";
import { play } from "./sound.js";

export class LookPicker extends View {
  #summary = h("summary");
  #choices = div("looks");
  #changed = whenChanged();
  #session;

  /** @param {import("../net/session.js").Session} [session] Without one, every look is free. */
  constructor(session) {
    super();
    this.#session = session;
    fill(this, h("details", {}, this.#summary, this.#choices));
  }

  connectedCallback() {
    this.#update();
    if (this.#session) this.every(100, () => this.#update());
  }

  #update() {
    const { me, room } = this.#session ?? {};
    const current = me?.look ?? pickedLook() ?? 0;
    // A bot gives up its look to a person who asks for it.
    const others = room?.players.filter((it) => it.id !== me?.id && !it.bot && !it.watching) ?? [];
    const taken = others.map(({ look }) => look);
    if (!this.#changed(current, taken, me?.watching)) return;
    this.hidden = Boolean(me?.watching);
    /** @param {number} look @param {string} label */
    const choice = (look, label) => {
      const state = { "aria-pressed": String(look === current), disabled: taken.includes(look) };
      const onclick = () => this.#choose(look);
      const attributes = { "aria-label": label, "data-key": label, onclick, ...state };
      return h("button", attributes, tokenOf(racerLook(look)));
    };
    const parts = partsOf(current);
    fill(this.#summary, tokenOf(racerLook(current)), "Choose your racer");
    refill(
      this.#choices,
      ...CREATURES.map((name, creature) => choice(lookFrom({ ...parts, creature }), name)),
      ...COLOURS.map(([name], colour) => choice(lookFrom({ ...parts, colour }), name)),
    );
  }

  /** @param {number} look */
  #choose(look) {
    rememberLook(look);
    this.#session?.ask({ type: "look", look });
    play("pickup");
    this.#update();
  }
}

customElements.define("look-picker", LookPicker);
