// The race: the maze, the clock and the live standings.

import { Board } from "../../game/board.js";
import { listenToKeys, listenToSwipes } from "../../game/input.js";
import { wayInMaze } from "../../game/board_view.js";
import { HINT_SECONDS } from "../../game/race.js";
import { go } from "../../router.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { button, div, faint } from "../../ui/elements.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { onTap } from "../../ui/presses.js";
import { play } from "../../ui/sound.js";
import { teamShape } from "../../ui/teams.js";
import { clock, counted, seconds } from "../../ui/words.js";
import { GhostGap } from "./ghost_gap.js";
import { Pickups } from "./pickups.js";
import { RaceBanner } from "./race_banner.js";
import { RaceEffects } from "./race_effects.js";
import { raceScene } from "./race_scene.js";
import { ReportedPlaces } from "./reported_places.js";

/** @import { Race } from "../../game/race.js" */
/** @import { Ghost } from "../../game/ghost.js" */
/** @import { Session } from "../../net/session.js" */

const LAST_SECONDS = 30;
const [STANDINGS_SHOWN, STANDINGS_ON_PROJECTOR] = [4, 12];
// Standings that changed with every step would be unreadable.
const STANDINGS_EVERY_MS = 250;

export class RacePanel extends View {
  leavesTo = "";
  #board = new Board();
  #clock = h("span", { class: "clock" });
  #status = h("span", { class: "faint" });
  #standings = h("ol", { "aria-label": "Standings" });
  #standingsChanged = whenChanged();
  #hintsLeft = h("span");
  #hint = h(
    "button",
    { class: "hint" },
    this.#hintsLeft,
    " ",
    h("small", {}, `adds ${HINT_SECONDS} s`),
  );
  #restart = h("button", { class: "quiet", "aria-label": "Restart", title: "Restart (R)" }, "↻");
  /** @type {number | null} Who a watcher follows. With null, they see the whole maze. */
  #followed = null;
  #follow = button("Follow", () => this.#followNext());
  #skip;
  #pickups;
  #banner;
  #places;
  #session;
  #race;
  #ghost;
  #gap;

  /** @param {Session} session @param {Race} race @param {Ghost | null} ghost */
  constructor(session, race, ghost = null) {
    super();
    this.#session = session;
    this.#race = race;
    this.#gap = ghost && new GhostGap(session, race, ghost);
    this.#ghost = this.#gap?.hidesRoute ? null : ghost;
    this.#pickups = new Pickups(race.maze.pieces);
    this.#banner = new RaceBanner(session, race);
    this.#places = race.start.rivals_hidden && new ReportedPlaces(this.#standings, session, race);
    this.#skip = button("Results now", () => session.ask({ type: "skip" }));
    const leave = h("button", { class: "quiet", "aria-label": "Leave" }, "✕");
    onTap(leave, () => go(this.leavesTo));
    const controls = [this.#hint, this.#follow, this.#skip];
    const times = div("times", this.#clock, this.#gap?.element);
    const bar = div("bar", times, this.#pickups.element, this.#status, ...controls);
    this.className = "race-layout";
    this.classList.toggle("progress-only", race.start.progress_only);
    const waysOut = div("leave", this.#restart, leave);
    fill(this, bar, waysOut, this.#board, this.#banner.element, this.#standings);
  }

  connectedCallback() {
    const [session, race] = [this.#session, this.#race];
    const [hint, restart] = [() => session.askHint(), () => session.restart()];
    /** @type {import("../../game/input.js").Steer} */
    const steer = (way, held) => {
      if (race.running) session.steer(wayInMaze(race.maze, way), held);
      else if (!held) this.#followNext();
    };
    listenToSwipes(this, steer);
    const followNext = () => race.running || this.#followNext();
    listenToKeys(steer, { " ": hint, r: restart, t: followNext }, this.signal);
    onTap(this.#hint, hint);
    onTap(this.#restart, restart);
    this.#follow.toggleAttribute("data-repeats");
    if (race.elapsed < 500) play("go");
    const effects = new RaceEffects(race, this.#board, this.#pickups.element);
    this.eachFrame((ms) => {
      this.#frame(ms);
      effects.update();
    });
    this.every(STANDINGS_EVERY_MS, () => this.update());
  }

  update() {
    const [session, race] = [this.#session, this.#race];
    setText(this.#status, this.#statusText());
    setText(this.#hintsLeft, `Hint (${race.hintsLeft} left)`);
    this.#hint.hidden = !race.running;
    this.#hint.disabled = !race.hintsLeft;
    this.#restart.hidden = !session.canRestart;
    const { stillRunning } = race;
    if (this.#followed && !stillRunning.includes(this.#followed)) this.#followed = null;
    const followed = session.players.get(this.#followed ?? 0);
    setText(this.#follow, followed ? `Following ${followed.name}` : "Follow a racer");
    this.#follow.hidden = race.running || !this.#canFollow || !stillRunning.length;
    this.#skip.hidden = !session.canSkipToResults;
    if (this.#places) return this.#places.update();
    const ranked = race.ranked();
    const most = this.closest("projector-screen") ? STANDINGS_ON_PROJECTOR : STANDINGS_SHOWN;
    // Only the leaders fit, but your own place is always shown.
    const shown = ranked.filter(
      (id, place) => id === race.you || race.start.progress_only || place < most,
    );
    const counts = [
      race.times.size,
      session.players.size,
      ...race.stepsTaken,
      ...race.leavers,
      shown.map((id) => [this.#diamondsOf(id), session.players.get(id)?.team]),
    ];
    if (this.#standingsChanged(shown, ranked.indexOf(race.you), counts))
      fill(this.#standings, ...shown.map((id) => this.#standing(id, ranked.indexOf(id) + 1)));
  }

  /** @param {number} ms */
  #frame(ms) {
    const [session, race] = [this.#session, this.#race];
    session.takeSteps();
    for (const racer of race.glides.values()) racer.slide((race.start.pace * ms) / 1000);
    const scene = raceScene(race, session.players, this.#ghost, this.#followed);
    this.#board.draw(scene);
    this.#pickups.show(race.runner || this.#followed ? scene.collected : undefined);
    setText(this.#clock, clock(race.times.get(race.you) ?? race.elapsed, 1));
    this.#banner.update();
    this.#gap?.update();
  }

  /** For a watcher: filled for each checkpoint that a racer still lacks, as in their own bar.
   * @param {number} id */
  #diamondsOf(id) {
    const race = this.#race;
    if (race.runner || race.start.progress_only) return "";
    const [{ checkpoints }, collected] = [race.maze.pieces, race.collectedBy(id)];
    const left = checkpoints.filter((_, index) => !(collected & (1 << index))).length;
    return "◆".repeat(left).padEnd(checkpoints.length, "◇");
  }

  get #canFollow() {
    return !this.#race.start.progress_only && !this.#race.start.rivals_hidden;
  }

  #followNext() {
    if (!this.#canFollow) return;
    this.#followed = this.#race.stillRunning.find((id) => id > (this.#followed ?? 0)) ?? null;
    this.update();
  }

  /** @param {number} id @param {number} place */
  #standing(id, place) {
    const [race, player] = [this.#race, this.#session.players.get(id)];
    const [time, hasLeft] = [race.times.get(id), race.leavers.has(id)];
    const diamonds = !time && !hasLeft && this.#diamondsOf(id);
    const team = this.#session.teamOf(player);
    return h(
      "li",
      { class: id === race.you && "mine" },
      (time || !race.start.fog) && !hasLeft && faint(place),
      nameTag(lookOf(player, race.you), player?.name ?? "gone"),
      team && teamShape(team),
      time && h("span", { class: "good" }, seconds(time)),
      hasLeft && faint("left"),
      diamonds && faint(diamonds),
      !time && race.start.progress_only && faint(counted(race.stepsTaken.get(id) ?? 0, "step")),
    );
  }

  #statusText() {
    const [{ ping, me }, race] = [this.#session, this.#race];
    const left = Math.max(0, Math.ceil((race.endsAt - race.elapsed) / 1000));
    const parts = [
      this.#places && this.#places.ownText,
      this.#places && !race.runner && !race.start.fog && "Racers are hidden until the results",
      race.start.progress_only && "Fog hides the maze until the results",
      !race.runner && !me?.watching && "You race next",
      left <= LAST_SECONDS && `ends in ${left} s`,
      ping !== null && ping >= 50 && `ping ${ping} ms`,
    ];
    return parts.filter(Boolean).join(" · ");
  }
}

customElements.define("race-panel", RacePanel);
