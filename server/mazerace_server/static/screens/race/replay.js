// A race played back, with one racer followed.

import { Board } from "../../game/board.js";
import { viewCentre } from "../../game/jumps.js";
import { KnownMaze } from "../../game/known_maze.js";
import { RecordedRun } from "../../game/recorded_run.js";
import { View, fill, h, setText } from "../../ui/dom.js";
import { button, div } from "../../ui/elements.js";
import { racerLook } from "../../ui/looks.js";
import { clock } from "../../ui/words.js";

/** @import { Replay } from "../../net/protocol.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** Older replays have no looks, so there they go by order. @param {Replay} replay @param {number} id */
export function lookIn({ runs }, id) {
  const index = runs.findIndex((run) => run.id === id);
  return racerLook(runs[index].look ?? index);
}

export class ReplayPlayer extends View {
  #seek = h("input", { type: "range", "aria-label": "Time", step: 100 });
  #speed = h(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((it) => h("option", { value: it, selected: it === 1 }, `${it}×`)),
  );
  #pause = button("Pause", () => this.#togglePause());
  #clock = h("b");
  #board = new Board();
  #isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #ms = 0;
  #length = 1;
  #maze;
  #runs;
  #looks;

  /** @param {Replay} replay */
  constructor(replay) {
    super();
    this.followed = replay.standings[0].id;
    this.#maze = new KnownMaze(replay.maze);
    this.#runs = replay.runs.map((run) => new RecordedRun(this.#maze, run, replay.settings.pace));
    this.#looks = replay.runs.map(({ id }) => lookIn(replay, id));
    this.#length = Math.max(1, ...this.#runs.map(({ length }) => length));
    this.#seek.max = String(Math.ceil(this.#length / 100) * 100);
    this.#seek.oninput = () => (this.#ms = Number(this.#seek.value));
    this.#board.takeShapeOf(this.#maze);
    this.className = "card";
    fill(this, this.#board, div("controls", this.#pause, this.#seek, this.#clock, this.#speed));
  }

  connectedCallback() {
    this.eachFrame((ms) => this.#frame(ms));
  }

  #togglePause() {
    const isOver = this.#ms >= this.#length;
    if (isOver) this.#ms = 0;
    this.#isPaused = !isOver && !this.#isPaused;
  }

  /** @param {number} passed */
  #frame(passed) {
    const [maze, runs] = [this.#maze, this.#runs];
    if (!this.#isPaused) this.#ms += passed * Number(this.#speed.value);
    this.#ms = Math.min(this.#ms, this.#length);
    const ms = this.#ms;
    const index = runs.findIndex(({ run }) => run.id === this.followed);
    const racers = runs.map((it, index) => ({ at: it.placeAt(ms), look: this.#looks[index] }));
    const { collected } = runs[index].states[runs[index].stepsBy(ms)];
    const trail = runs[index].trailAt(ms);
    // The followed racer is drawn again last, to be on top.
    racers.push(racers[index]);
    // Time stops at the end, where a last jump would otherwise stay on show.
    const jump = ms < this.#length ? runs[index].jumpAt(ms) : null;
    const focus = viewCentre(racers[index].at, jump);
    this.#board.draw({ maze, focus, trail, collected, racers, jumps: jump ? [jump] : [] });
    this.#seek.value = ms < this.#length ? String(ms) : this.#seek.max;
    setText(this.#clock, clock(ms, 1));
    setText(this.#pause, this.#isPaused || ms >= this.#length ? "Play" : "Pause");
  }
}

customElements.define("replay-player", ReplayPlayer);
