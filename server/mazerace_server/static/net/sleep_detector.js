// Noticing that the page has not been running, as when a phone is locked.

const LONGEST_PAUSE_MS = 2500;

export class SleepDetector {
  // The date is used, because on many devices `performance.now()` stands still during sleep.
  #ranAt = Date.now();
  #hasSlept = false;

  /** Call this often. It is true once for each sleep, and only when the page is in view:
   * a hidden tab's timers are slowed, which looks like one sleep after another. */
  hasJustWoken() {
    const now = Date.now();
    this.#hasSlept ||= now - this.#ranAt > LONGEST_PAUSE_MS;
    this.#ranAt = now;
    if (!this.#hasSlept || document.hidden) return false;
    this.#hasSlept = false;
    return true;
  }
}
