// Beside the clock: how many seconds you are ahead of a ghost, or behind it.

import { HINT_SECONDS } from "../../game/race.js";
import { h, setText } from "../../ui/dom.js";
import { tokenOf, GHOST } from "../../ui/looks.js";

/** @import { Ghost } from "../../game/ghost.js" */
/** @import { State } from "../../game/movement.js" */
/** @import { Race } from "../../game/race.js" */
/** @import { Session } from "../../net/session.js" */

const HINT_MS = 1000 * HINT_SECONDS;

/** @param {State} state */
const nameOf = ({ tile, collected }) => `${tile} ${collected}`;

export class GhostGap {
  #figure = h("span");
  element = h("span", { class: "gap", title: "Gap to the ghost" }, tokenOf(GHOST), this.#figure);
  /** @type {Map<string, number>} The ghost's steps, when it was last in each state. */
  #stepsTo;
  #arrival = { state: "", ms: 0 };
  #gapMs = 0;
  #hintsAllowed;
  #race;
  #ghost;

  /** @param {Session} session @param {Race} race @param {Ghost} ghost */
  constructor({ room, daily }, race, ghost) {
    this.#hintsAllowed = room?.settings.hints ?? race.hintsLeft;
    this.#race = race;
    this.#ghost = ghost;
    this.#stepsTo = new Map(ghost.states.map((state, steps) => [nameOf(state), steps]));
    /** In a daily try that counts, the ghost must not show the way. */
    this.hidesRoute = Boolean(room?.settings.daily) && daily?.counts !== false;
    this.element.hidden = !race.runner || ghost.timeMs === null;
  }

  update() {
    const [race, ghostMs] = [this.#race, this.#ghost.timeMs];
    if (!race.runner || ghostMs === null) return;
    const finishMs = race.times.get(race.you);
    const penaltyMs = HINT_MS * (this.#hintsAllowed - race.hintsLeft);
    // A gap at each tile would say whether you were on the ghost's route.
    if (finishMs || this.hidesRoute) this.#gapMs = (finishMs ?? race.elapsed + penaltyMs) - ghostMs;
    else this.#compareAt(nameOf(race.runner.state), penaltyMs);
    const tenths = Math.round(this.#gapMs / 100);
    const sign = tenths < 0 ? "−" : "+";
    setText(this.#figure, `${sign}${(Math.abs(tenths) / 10).toFixed(1)}`);
    this.#figure.classList.toggle("good", tenths < 0);
    this.#figure.classList.toggle("warning", tenths > 0);
  }

  /** Off the ghost's route there is nothing to compare, so the last gap stands.
   * @param {string} state @param {number} penaltyMs */
  #compareAt(state, penaltyMs) {
    const [ghost, now] = [this.#ghost, this.#race.elapsed];
    if (state !== this.#arrival.state) this.#arrival = { state, ms: now };
    const steps = this.#stepsTo.get(state);
    if (steps === undefined) return;
    const [cameAt, leftAt] = [ghost.timeOf(steps), ghost.timeOf(steps + 1)];
    const ghostPenaltyMs = HINT_MS * ghost.hintsAt.filter((ms) => ms <= cameAt).length;
    // Standing still loses time only once it has gone on for longer than the ghost's pause here.
    this.#gapMs = Math.max(this.#arrival.ms - cameAt, now - leftAt) + penaltyMs - ghostPenaltyMs;
  }
}
