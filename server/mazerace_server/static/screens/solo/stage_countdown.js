// The moment before a stage. It is laid out like the race, and a stage's maze is no secret, so on a
// retry nothing moves but the racer.

import { Board } from "../../game/board.js";
import { listenToSwipes } from "../../game/input.js";
import { KnownMaze } from "../../game/known_maze.js";
import { go } from "../../router.js";
import { View, fill, h } from "../../ui/dom.js";
import { div } from "../../ui/elements.js";
import { lookOf } from "../../ui/looks.js";
import { onTap } from "../../ui/presses.js";
import { stageHeading } from "./stage_race.js";

/** @import { Steer } from "../../game/input.js" */
/** @import { Session } from "../../net/session.js" */
/** @import { StageVisit } from "./stage_visit.js" */

export class StageCountdown extends View {
  #board = new Board();
  /** @type {KnownMaze | null} */ #maze;
  #session;

  /** @param {Session} session @param {StageVisit} visit @param {Steer} onSwipe */
  constructor(session, visit, onSwipe) {
    super();
    this.#session = session;
    this.#maze = visit.detail?.maze ? new KnownMaze(visit.detail.maze) : null;
    this.className = "race-layout";
    const bar = div("bar", h("span", { class: "clock", role: "timer" }, "Ready…"));
    const leave = h("button", { class: "quiet", "aria-label": "Leave" }, "✕");
    onTap(leave, () => go("campaign"));
    fill(this, bar, div("leave", leave), this.#board, stageHeading(visit), h("ol"));
    listenToSwipes(this, onSwipe);
  }

  update() {
    const { preview, me, you } = this.#session;
    const maze = (this.#maze ??= preview && new KnownMaze(preview));
    if (!maze) return;
    const racers = me ? [{ at: maze.start, look: lookOf(me, you) }] : [];
    this.#board.draw({ maze, focus: maze.start, racers, highlights: [maze.start, maze.goal] });
  }
}

customElements.define("stage-countdown", StageCountdown);
