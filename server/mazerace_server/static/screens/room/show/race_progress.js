// A race with hidden rivals on the big screen: how far the leaders have got, and who has finished.
// It shows no maze, since every racer can see this screen.

import { View, fill, h, setText, whenChanged } from "../../../ui/dom.js";
import { div } from "../../../ui/elements.js";
import { KeyedList } from "../../../ui/keyed_list.js";
import { racerLook, tokenOf } from "../../../ui/looks.js";
import { inTeamColour, teamShape } from "../../../ui/teams.js";
import { clock } from "../../../ui/words.js";
import { roundName } from "../round_name.js";
import { Finishers } from "./finishers.js";

/** @import { Race } from "../../../game/race.js" */
/** @import { Session } from "../../../net/session.js" */
/** @typedef {{id: number, name: string, look: number, team: number | null}} Lane */

const LANES = 10;
const REDRAW_MS = 250;
const LAST_CALL_SHOWN_MS = 120_000;
// Lanes that changed places twice a second couldn't be read.
const REORDER_MS = 2000;

export class RaceProgress extends View {
  #lanes = new KeyedList(
    h("ul", { class: "lanes", "aria-label": "Still running" }),
    (/** @type {Lane} */ it) => this.#lane(it),
  );
  /** @type {number[]} The racer in each lane, from the top. */ #order = [];
  #orderedAt = 0;
  #finishers = new Finishers();
  #clock = h("b", { class: "clock" });
  #lastCall = h("span", { class: "warning" });
  #finished = h("h2");
  #teams = h("ul", { class: "team-scores" });
  #teamsChanged = whenChanged();
  #session;
  #race;

  /** @param {Session} session @param {Race} race */
  constructor(session, race) {
    super();
    this.#session = session;
    this.#race = race;
    this.className = "show";
    const top = div("top", h("h1", {}, roundName(session)), this.#lastCall, this.#clock);
    const side = div("side", this.#finished, this.#finishers.element);
    fill(this, div("main", top, this.#lanes.element, this.#teams), side);
  }

  connectedCallback() {
    this.#draw();
    this.every(REDRAW_MS, () => this.#draw());
  }

  /** A crowd's finishes come too fast to draw for each, so a timer does it. */
  update() {}

  #draw() {
    const [{ players }, { elapsed, endsAt, times, start }] = [this.#session, this.#race];
    const left = Math.max(0, endsAt - elapsed);
    setText(this.#clock, clock(elapsed, 0));
    setText(this.#lastCall, left <= LAST_CALL_SHOWN_MS ? `ends in ${clock(left, 0)}` : "");
    setText(this.#finished, `${times.size} of ${start.racers.length} finished`);
    const finishers = [...times].sort(([, a], [, b]) => a - b);
    this.#finishers.show(
      finishers.map(([id, time_ms], index) => {
        return { id, name: players.get(id)?.name ?? "gone", place: index + 1, time_ms };
      }),
      this.#session.listed,
    );
    this.#drawLanes();
    this.#drawTeams();
  }

  #drawLanes() {
    const [{ players }, { progress, stillRunning }] = [this.#session, this.#race];
    const running = new Set(stillRunning);
    const percents = new Map(progress.map(([id, percent]) => [id, percent]));
    if (performance.now() - this.#orderedAt >= REORDER_MS) {
      const ranked = progress.length ? [...percents.keys()] : stillRunning;
      // Once others are home, whoever hasn't got going is not held up before the room.
      const isShown = (/** @type {number} */ id) => !this.#race.times.size || percents.get(id);
      this.#order = ranked.filter((id) => running.has(id) && isShown(id)).slice(0, LANES);
      this.#orderedAt = performance.now();
    }
    // The elements keep one order and are placed by a style, so that a change of lane is animated.
    const racers = [...this.#order].sort((a, b) => a - b).flatMap((id) => players.get(id) ?? []);
    this.#lanes.show(racers.map(({ id, name, look, team }) => ({ id, name, look, team })));
    this.#order.forEach((id, index) => {
      const style = this.#lanes.rowOf(id)?.style;
      style?.setProperty("--lane", String(index));
      style?.setProperty("--done", `${this.#race.times.has(id) ? 100 : (percents.get(id) ?? 0)}%`);
    });
  }

  #drawTeams() {
    const [{ room, players }, { start, times }] = [this.#session, this.#race];
    const tallies = (room?.teams ?? []).map((team, index) => {
      const members = start.racers.filter((id) => players.get(id)?.team === index);
      return { team, text: `${members.filter((id) => times.has(id)).length}/${members.length}` };
    });
    if (!this.#teamsChanged(tallies)) return;
    const items = tallies.map(({ team, text }) =>
      inTeamColour(h("li", {}, teamShape(team), text), team),
    );
    fill(this.#teams, ...items);
  }

  /** @param {Lane} lane */
  #lane(lane) {
    const team = this.#session.teamOf(lane);
    const name = h("span", { class: "who" }, team && teamShape(team), h("bdi", {}, lane.name));
    const track = div("track", div("filled", h("i")), div("runner", tokenOf(racerLook(lane.look))));
    return inTeamColour(h("li", {}, name, track), team);
  }
}

customElements.define("show-race", RaceProgress);
