// After a race, on the big screen: everybody's runs at once, and then the shortest route with the
// wrong turn that caught most of them.

import { Board } from "../../../game/board.js";
import { KnownMaze } from "../../../game/known_maze.js";
import { Movement } from "../../../game/movement.js";
import { RecordedRun } from "../../../game/recorded_run.js";
import { api } from "../../../net/server.js";
import { View, fill, h, setText } from "../../../ui/dom.js";
import { div } from "../../../ui/elements.js";
import { LOOKS, racerLook } from "../../../ui/looks.js";
import { counted } from "../../../ui/words.js";
import { FINISHERS_SHOWN, Finishers } from "./finishers.js";
import { Swarm } from "./swarm.js";

/** @import { Replay, Results } from "../../../net/protocol.js" */
/** @import { Session } from "../../../net/session.js" */
/** @import { Look } from "../../../ui/looks.js" */

// The first three quarters of the runs get most of the time, so that one slow run can't rush them.
const [MAIN_SHARE, MAIN_MS, REST_MS] = [0.75, 8000, 2000];
// Where a cup's next round starts by itself, the table must have its share of the break.
const HURRY = 2;
const [ROUTE_MS, WRONG_TURN_MS] = [1500, 5000];
const RUNS_BETWEEN_PAUSES = 25;

export class RunsReplay extends View {
  #board = new Board();
  #swarm = new Swarm(this.#board);
  #caption = h("h1", {}, "Everybody's run");
  #finishers = new Finishers();
  /** @type {{run: RecordedRun, look: Look}[]} */ #runs = [];
  /** The time in the race that is on show. */ #ms = 0;
  #maze;
  #session;
  #results;
  #onOver;

  /** @param {Session} session @param {Results} results @param {() => void} onOver */
  constructor(session, results, onOver) {
    super();
    this.#session = session;
    this.#results = results;
    this.#onOver = onOver;
    this.#maze = new KnownMaze(results.maze);
    this.className = "show";
    const main = div("main", this.#caption, div("maze", this.#board, this.#swarm.element));
    fill(this, main, div("side", h("h2", {}, "Finishers"), this.#finishers.element));
  }

  async connectedCallback() {
    this.#board.draw({ maze: this.#maze });
    const hurry = this.#session.isLedByHost ? 1 : HURRY;
    await this.#loadRuns();
    if (this.#runs.length) await this.#play(hurry);
    this.#showRoute();
    const ms = this.#results.common_wrong_turn ? WRONG_TURN_MS : ROUTE_MS;
    setTimeout(() => this.signal.aborted || this.#onOver(), ms / hurry);
  }

  /** Names come from the room and not the replay, since the owner may have changed one. */
  update() {
    const { standings, ranks } = this.#session.results ?? this.#results;
    const lengths = new Map(this.#runs.map(({ run }) => [run.run.id, run.length]));
    const home = standings.flatMap(({ id, name, place, time_ms }) =>
      time_ms && (lengths.get(id) ?? time_ms) <= this.#ms
        ? { id, name, place: ranks[id] ?? place, time_ms }
        : [],
    );
    const isOver = this.#ms === Infinity;
    this.#finishers.show(isOver ? home.slice(0, FINISHERS_SHOWN) : home, this.#session.listed);
  }

  /** A race that isn't on record has no replay, and the show goes on without it. */
  async #loadRuns() {
    /** @type {Replay | null} */
    const replay = await api(`races/${this.#results.race}/replay`).catch(() => null);
    const places = new Map(this.#results.standings.map(({ id, place }) => [id, place]));
    // The winner is drawn last, to be on top.
    const runs = replay?.runs.sort((a, b) => (places.get(b.id) ?? 0) - (places.get(a.id) ?? 0));
    for (const run of runs ?? []) {
      const look = racerLook((run.look ?? 0) % LOOKS);
      const colour = this.#session.teamOf(run)?.colour ?? look.colour;
      const recorded = new RecordedRun(this.#maze, run, this.#results.pace);
      this.#runs.push({ run: recorded, look: { ...look, colour } });
      if (this.#runs.length % RUNS_BETWEEN_PAUSES === 0)
        await new Promise((wake) => setTimeout(wake));
    }
  }

  /** @param {number} hurry @returns {Promise<void>} */
  #play(hurry) {
    const lengths = this.#runs.map(({ run }) => run.length).sort((a, b) => a - b);
    const [main, end] = [lengths[Math.floor(MAIN_SHARE * lengths.length)], Math.max(...lengths)];
    const [speed, laterSpeed] = [Math.max(1, main / MAIN_MS), (end - main) / REST_MS];
    this.every(200, () => this.update());
    return new Promise((finish) =>
      this.eachFrame((passed) => {
        if (this.#ms > end) return finish();
        this.#ms += hurry * passed * (this.#ms < main ? speed : Math.max(speed, laterSpeed));
        this.#swarm.draw(this.#runs.map(({ run, look }) => ({ at: run.placeAt(this.#ms), look })));
      }),
    );
  }

  #showRoute() {
    const { route, common_wrong_turn: turn, racers, shortest } = this.#results;
    const path = new Movement(this.#maze).statesAlong(route).map(({ tile }) => tile);
    this.#ms = Infinity;
    this.update();
    this.#swarm.element.remove();
    this.#board.draw({ maze: this.#maze, path, highlights: turn ? [turn.at] : [] });
    const text = turn
      ? `This wrong turn caught ${turn.racers} of ${racers}`
      : `The shortest way: ${counted(shortest, "step")}`;
    setText(this.#caption, text);
  }
}

customElements.define("show-replay", RunsReplay);
