// The owner's console, in a room where only the host starts races.

import { address } from "../../../net/server.js";
import { View, fill, h, loadStyles, setText, whenChanged } from "../../../ui/dom.js";
import { button, buttons, card, div, note } from "../../../ui/elements.js";
import { copy } from "../../../ui/sharing.js";
import { cupCard } from "../cup.js";
import { inviteTo, projectorLink, qrCode, unreachableWarning } from "../invite.js";
import { closeRoomButton } from "../player_actions.js";
import { resultsTable, verdict } from "../results.js";
import { RoomSettings } from "../room_settings.js";
import { Roster } from "./roster.js";
import { RoundControls } from "./round_controls.js";

/** @import { Results, SettingControl } from "../../../net/protocol.js" */
/** @import { Session } from "../../../net/session.js" */

await loadStyles(new URL("console.css", import.meta.url));

/** The mode, the stage, and the numbers of rounds and teams. @param {SettingControl} control */
function isInView({ label, options: [{ changes }] }) {
  const [first, ...others] = Object.keys(changes);
  return label === "Mode" || (!others.length && ["stage", "rounds", "teams"].includes(first));
}

export class Console extends View {
  #standings = div("stack standings");
  #standingsChanged = whenChanged();
  /** @type {Results | null} */ #shownResults = null;
  #lock = button("", () => this.#amend({ locked: !this.#session.room?.settings.locked }));
  #names = button("", () => this.#amend({ names: this.#areNamesDealt ? "typed" : "given" }));
  #sit = button("", () => this.#session.ask({ type: "sit", watch: !this.#session.me?.watching }));
  #locked = h("p", { class: "warning" });
  #spreadsheet;
  #session;
  #parts;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const href = address(`api/rooms/${session.code}/players.csv`);
    this.#spreadsheet = h("a", { class: "button", href, download: true }, "Spreadsheet");
    const round = new RoundControls(session, this.#spreadsheet);
    const [roster, settings] = [new Roster(session), new RoomSettings(session, isInView)];
    this.#parts = [round, roster, settings];
    const next = card(
      h("h2", {}, "The next round"),
      settings,
      buttons(this.#sit, closeRoomButton(session)),
    );
    next.classList.add("next");
    this.className = "columns";
    fill(
      this,
      div("stack", round, this.#inviteCard(), next),
      div("stack", roster, this.#standings),
    );
  }

  update() {
    const { room, me, results, isBetweenRaces } = this.#session;
    setText(this.#lock, room?.settings.locked ? "Unlock the room" : "Lock the room");
    setText(this.#locked, room?.settings.locked ? "Locked: nobody new can join." : "");
    setText(this.#names, this.#areNamesDealt ? "Let them choose names" : "Deal friendly names");
    setText(this.#sit, me?.watching ? "Race too" : "Just watch");
    this.dataset.phase = room?.phase;
    this.#sit.disabled = !isBetweenRaces;
    this.#spreadsheet.hidden = !results;
    for (const part of this.#parts) part.update();
    if (!this.#standingsChanged(room?.cup, room?.about) && results === this.#shownResults) return;
    this.#shownResults = results;
    const lastRace = () => results && card(verdict(results), resultsTable(this.#session, results));
    fill(this.#standings, cupCard(this.#session) ?? lastRace());
  }

  get #areNamesDealt() {
    return this.#session.room?.settings.names === "given";
  }

  /** @param {Record<string, unknown>} settings */
  #amend(settings) {
    this.#session.ask({ type: "amend", settings });
  }

  #inviteCard() {
    const session = this.#session;
    const words = div(
      "",
      note("Room code"),
      h("p", { class: "code" }, session.code),
      h("p", { class: "copyable" }, inviteTo(session)),
    );
    const made = card(
      unreachableWarning(session),
      div("code-and-qr", words, qrCode(session)),
      this.#locked,
      buttons(
        projectorLink(session, "Open the projector"),
        button("Copy invite", () => copy(inviteTo(session))),
      ),
      buttons(this.#lock, this.#names),
    );
    made.classList.add("invite");
    return made;
  }
}

customElements.define("host-console", Console);
