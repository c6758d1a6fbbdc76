// A finished race: its standings, its replay, and its ghosts.

import { Board } from "../game/board.js";
import { viewCentre } from "../game/jumps.js";
import { KnownMaze } from "../game/known_maze.js";
import { RecordedRun } from "../game/recorded_run.js";
import { address, api } from "../net/server.js";
import { View, fill, h, refill, setText } from "../ui/dom.js";
import { button, buttons, card, div, note } from "../ui/elements.js";
import { nameTag, racerLook } from "../ui/looks.js";
import { shareable } from "../ui/sharing.js";
import { standingsTable } from "../ui/standings.js";
import { enterNewRoom } from "../ui/new_room.js";
import { loading } from "../ui/loading.js";
import { clock, dated } from "../ui/words.js";

/** @import { Replay, Standing } from "../net/protocol.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export default class ReplayScreen extends View {
  #seek = h("input", { type: "range", "aria-label": "Time", step: 100 });
  #speed = h(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((it) => h("option", { value: it, selected: it === 1 }, `${it}×`)),
  );
  #pause = button("", () => this.#togglePause());
  #clock = h("b");
  #table = h("div");
  #board = new Board();
  #isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #ms = 0;
  #length = 1;
  #followed = 0;
  #id;

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
  }

  connectedCallback() {
    loading(this, async () => this.#show(await api(`races/${this.#id}/replay`)));
  }

  /** @param {Replay} replay */
  #show(replay) {
    const maze = new KnownMaze(replay.maze);
    const runs = replay.runs.map((run) => new RecordedRun(maze, run, replay.settings.pace));
    this.#length = Math.max(1, ...runs.map(({ length }) => length));
    this.#seek.max = String(Math.ceil(this.#length / 100) * 100);
    this.#seek.oninput = () => (this.#ms = Number(this.#seek.value));
    this.#board.takeShapeOf(maze);
    this.#follow(replay, replay.standings[0].id);
    fill(
      this,
      card(this.#board, div("controls", this.#pause, this.#seek, this.#clock, this.#speed)),
      card(
        h("h1", {}, "Replay"),
        note(`${dated(replay.finished_at)}. Choose a racer to follow.`),
        this.#table,
        buttons(button("Race this ghost", () => this.#raceGhost(replay), "primary makes-rooms")),
        h("h2", {}, "Send this race"),
        ...shareable(address(`races/${replay.race}`), "Copy link"),
      ),
    );
    this.eachFrame((ms) => this.#frame(maze, runs, ms));
  }

  /** @param {Replay} replay @param {number} followed */
  #follow(replay, followed) {
    this.#followed = followed;
    /** @param {Standing} standing */
    const name = ({ id, name, bot }) => {
      const look = racerLook(replay.runs.findIndex((run) => run.id === id));
      const choice = {
        class: "quiet",
        "aria-pressed": String(id === followed),
        "data-key": id,
        onclick: () => this.#follow(replay, id),
      };
      return h("button", choice, nameTag(look, name, bot));
    };
    refill(this.#table, standingsTable(replay.standings, name, followed));
  }

  #togglePause() {
    const isOver = this.#ms >= this.#length;
    if (isOver) this.#ms = 0;
    this.#isPaused = !isOver && !this.#isPaused;
  }

  /** @param {KnownMaze} maze @param {RecordedRun[]} runs @param {number} passed */
  #frame(maze, runs, passed) {
    if (!this.#isPaused) this.#ms += passed * Number(this.#speed.value);
    this.#ms = Math.min(this.#ms, this.#length);
    const ms = this.#ms;
    const index = runs.findIndex(({ run }) => run.id === this.#followed);
    const racers = runs.map((it, look) => ({ at: it.placeAt(ms), look: racerLook(look) }));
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

  /** @param {Replay} replay */
  #raceGhost({ race, maze, settings: { pace, hints, fog, time_limit } }) {
    const query = `?ghost=${race}-${this.#followed}`;
    enterNewRoom({ maze, pace, hints, fog, time_limit }, "race", { query });
  }
}

customElements.define("replay-screen", ReplayScreen);
