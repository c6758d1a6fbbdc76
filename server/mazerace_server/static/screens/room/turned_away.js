// Tells the host that somebody couldn't get in, and offers the one press that would let them.

import { View, fill, h, whenChanged } from "../../ui/dom.js";
import { button } from "../../ui/elements.js";

/** @import { RoomState } from "../../net/protocol.js" */

// With more seats than the first, a room hides its rivals and leaves the public list.
const [MOST_IN_SIGHT, MOST_SEATS] = [64, 500];

export class TurnedAway extends View {
  #changed = whenChanged();
  #session;

  /** @param {import("../../net/session.js").Session} session */
  constructor(session) {
    super();
    this.#session = session;
    this.className = "card";
    this.hidden = true;
  }

  update() {
    const { room, isOwner } = this.#session;
    if (!room || !this.#changed(room.turned_away, room.locked_out, isOwner)) return;
    const count = room.locked_out || room.turned_away;
    this.hidden = !count;
    const who = count === 1 ? "Somebody was" : `${count} people were`;
    const text = `${who} turned away: the room is ${room.locked_out ? "locked" : "full"}.`;
    const ignore = button("Ignore", () => (this.hidden = true), "quiet");
    fill(this, h("p", { role: "alert" }, text), isOwner && this.#remedy(room), ignore);
  }

  /** @param {RoomState} room */
  #remedy({ settings: { max_racers: seats }, turned_away, locked_out }) {
    /** @param {string} label @param {Record<string, unknown>} settings */
    const offer = (label, settings) =>
      button(label, () => this.#session.ask({ type: "amend", settings }), "primary");
    if (locked_out) return offer("Unlock", { locked: false });
    const needed = seats + turned_away;
    const most = needed > MOST_IN_SIGHT ? MOST_SEATS : MOST_IN_SIGHT;
    const max_racers = Math.min(most, Math.max(2 * seats, needed));
    return max_racers > seats && offer("Add seats", { max_racers });
  }
}

customElements.define("turned-away", TurnedAway);
