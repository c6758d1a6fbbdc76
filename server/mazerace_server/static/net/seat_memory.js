// Getting the same seat back, after a reload or after closing the tab.

import { stored } from "./identity.js";

/** @typedef {{name: string, watch: boolean, token: string | null}} Seat */

const SEAT_HELD_MS = 40_000;
const lastLeft = stored("localStorage", "seat left");

export class SeatMemory {
  #code;
  #inTab;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
    this.#inTab = stored("sessionStorage", `seat ${code}`);
  }

  /** Each tab has a seat of its own, or inherits one from a tab that has just closed.
   * @returns {Seat | null} */
  recall() {
    const left = JSON.parse(lastLeft.get() ?? "{}");
    const isOurs = left.code === this.#code && Date.now() - left.at < SEAT_HELD_MS;
    if (isOurs) lastLeft.set(null);
    return JSON.parse(this.#inTab.get() ?? (isOurs ? left.seat : "null"));
  }

  /** @param {Seat | null} seat */
  remember(seat) {
    this.#inTab.set(seat && JSON.stringify(seat));
  }

  /** Called as the tab closes, so that a tab opened soon afterwards gets the same seat. */
  offerToNextTab() {
    lastLeft.set(JSON.stringify({ code: this.#code, at: Date.now(), seat: this.#inTab.get() }));
  }
}
