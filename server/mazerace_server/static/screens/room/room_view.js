// What the player's screen and the projector's share: a session, and one panel for its phase.

import { stored } from "../../net/identity.js";
import { address, reloadIfReachable } from "../../net/server.js";
import { Session } from "../../net/session.js";
import { View, fill, h } from "../../ui/dom.js";
import { button, div } from "../../ui/elements.js";
import { notify, notifyError } from "../../ui/notice.js";
import { errorCard } from "../../ui/loading.js";

/** @import { ToClient } from "../../net/protocol.js" */
/** @import { Refused } from "../../net/server.js" */
/** @typedef {HTMLElement & {update(): void}} Panel */

// These messages come too often to update the panel for each.
const FREQUENT = ["tick", "reveal", "pong", "rejected", "places", "progress"];
const MAY_PASS = ["unreachable", "limited", "removed", "room_fault", "idle", "locked", "room_full"];
const reloadedFor = stored("sessionStorage", "reloaded for");
export const RECONNECTING = "Reconnecting…";

/** @param {{code: string, message: string}} news */
function announce({ code, message }) {
  const hasBanner = ["turned_away", "locked_out"].includes(code);
  if (!hasBanner) notify(message);
}

export class RoomView extends View {
  /** @type {Session | undefined} */ session;
  /** @type {Panel | undefined} */ panel;
  panelHolder = div("panel-holder");
  /** @type {unknown} */ #subject;

  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code.toUpperCase();
    this.signal.addEventListener("abort", () => {
      // An owner who presses Back hasn't chosen to give the room away, as one who leaves has.
      // A class is kept even while it is empty, since its code may already be on the wall.
      const { session } = this;
      if (session?.hasConsole || (session?.isOwner && session.hasCompany)) session.link.drop();
      else session?.link.leave();
      document.body.classList.remove("full-window");
    });
  }

  /** @param {import("../../net/link.js").JoinDetails} join */
  connect(join) {
    const oneStep = new URLSearchParams(location.search).has("steps");
    let isDown = false;
    this.session = new Session(this.code, join, oneStep, {
      message: (message) => {
        if (message.type === "error" || message.type === "notice") announce(message);
        this.onMessage(message);
        if (!FREQUENT.includes(message.type)) this.update();
      },
      caughtUp: () => {
        if (isDown) notify("");
        isDown = false;
      },
      drop: (limit) => {
        isDown = true;
        notify(limit ? `${limit.message} Still trying…` : RECONNECTING, true);
      },
      end: (why) => this.onEnd(why),
    });
  }

  /** Shows a new panel, unless the current one is about the same thing.
   * @param {unknown} subject @param {() => Panel} make */
  showPanel(subject, make) {
    if (subject !== this.#subject) {
      this.panel = make();
      fill(this.panelHolder, this.panel);
    }
    this.#subject = subject;
    this.panel?.update();
  }

  /** @param {ToClient} _message */
  onMessage(_message) {}

  update() {}

  /** @param {Refused} why */
  onEnd(why) {
    // The server has been upgraded under this page. Reload only once, in case a cache is stale.
    if (why.code === "upgrade" && reloadedFor.get() !== why.message) {
      reloadedFor.set(why.message);
      return location.reload();
    }
    // Results that came just before the end are still worth reading.
    if (this.session?.results && why.code === "shutting_down") return notify(why.message, true);
    notify("");
    document.body.classList.remove("full-window");
    const again =
      MAY_PASS.includes(why.code) &&
      button("Try again", () => reloadIfReachable().catch(notifyError), "primary");
    fill(
      this,
      errorCard(why.message, again, h("a", { class: "button", href: address("") }, "Home")),
    );
  }
}
