// The race: the maze, the clock and the live standings.

import { Board, wayInMaze } from "../../game/board.js";
import { listenToKeys, listenToSwipes } from "../../game/input.js";
import { stored } from "../../net/identity.js";
import { go } from "../../router.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { button, div, faint } from "../../ui/elements.js";
import { GHOST, lookOf, nameTag } from "../../ui/looks.js";
import { play } from "../../ui/sound.js";
import { clock, counted, seconds } from "../../ui/words.js";
import { steeringText } from "./countdown.js";

/** @import { Race } from "../../game/race.js" */
/** @import { RecordedRun } from "../../game/recorded_run.js" */
/** @import { Session } from "../../net/session.js" */

const LAST_SECONDS = 30;
const [STANDINGS_SHOWN, STANDINGS_ON_PROJECTOR] = [4, 12];
// Standings that changed with every step would be unreadable.
const STANDINGS_EVERY_MS = 250;
const hasFinishedOnce = stored("localStorage", "has finished");

export class RacePanel extends View {
  #board = new Board();
  #clock = h("span", { class: "clock" });
  #status = h("span", { class: "faint" });
  #checkpoints = h("span", { class: "checkpoints" });
  #banner = h("p", { class: "banner", role: "status" });
  #standings = h("ol", { "aria-label": "Standings" });
  #standingsChanged = whenChanged();
  #hint = h("button", { type: "button" });
  /** @type {number | null} Who a watcher follows. With null, they see the whole maze. */
  #followed = null;
  #isNewcomer = !hasFinishedOnce.get();
  #announced = { left: 0, isEarly: false, isFinished: false };
  #follow = button("", () => this.#followNext());
  #skip;
  #session;
  #race;
  #ghost;

  /** @param {Session} session @param {Race} race @param {() => RecordedRun | null} ghost */
  constructor(session, race, ghost = () => null) {
    super();
    this.#session = session;
    this.#race = race;
    this.#ghost = ghost;
    this.#skip = button("Results now", () => session.ask({ type: "skip" }));
    const onclick = () => (!race.running || confirm("Leave the race?")) && go("");
    const leave = h("button", { class: "quiet leave", "aria-label": "Leave", onclick }, "✕");
    const controls = [this.#hint, this.#follow, this.#skip];
    const bar = div("bar", this.#clock, this.#checkpoints, this.#status, ...controls);
    this.classList.toggle("progress-only", race.start.progress_only);
    fill(this, bar, leave, this.#board, this.#banner, this.#standings);
  }

  connectedCallback() {
    const [session, race] = [this.#session, this.#race];
    const hint = () => race.running && session.ask({ type: "hint" });
    /** @type {import("../../game/input.js").Steer} */
    const steer = (way, held) => {
      if (race.running) session.steer(wayInMaze(race.maze, way), held);
      else if (!held) this.#followNext();
    };
    listenToSwipes(this, steer);
    listenToKeys({ steer, hint }, this.signal);
    // A browser drops the click of a tap that comes straight after a swipe, but not the touch.
    this.#hint.onpointerup = (event) => event.pointerType !== "mouse" && hint();
    this.#hint.ontouchend = (event) => event.preventDefault();
    this.#hint.onclick = hint;
    if (race.elapsed < 500) play("go");
    this.eachFrame((ms) => this.#frame(ms));
    this.every(STANDINGS_EVERY_MS, () => this.update());
  }

  update() {
    const [session, race] = [this.#session, this.#race];
    setText(this.#status, this.#statusText());
    setText(this.#hint, `Hint (${race.hintsLeft} left)`);
    this.#hint.hidden = !race.running;
    this.#hint.disabled = !race.hintsLeft;
    const followed = session.players.get(this.#followed ?? 0);
    setText(this.#follow, followed ? `Following ${followed.name}` : "Follow a racer");
    this.#follow.hidden = race.running || race.start.progress_only || !this.#stillRunning().length;
    this.#skip.hidden = !session.canSkipToResults;
    const ranked = race.ranked();
    const most = this.closest("projector-screen") ? STANDINGS_ON_PROJECTOR : STANDINGS_SHOWN;
    // Only the leaders fit, but your own place is always shown.
    const shown = ranked.filter(
      (id, place) => id === race.you || race.start.progress_only || place < most,
    );
    const counts = [race.times.size, session.players.size, ...race.stepsTaken];
    if (this.#standingsChanged(shown, ranked.indexOf(race.you), counts))
      fill(this.#standings, ...shown.map((id) => this.#standing(id, ranked.indexOf(id) + 1)));
  }

  /** @param {number} ms */
  #frame(ms) {
    const [{ players, you }, race, ghost] = [this.#session, this.#race, this.#ghost()];
    this.#session.takeSteps();
    const racers = [];
    const ghostAt = ghost?.placeAt(race.elapsed);
    if (ghostAt && race.maze.isKnown([Math.round(ghostAt[0]), Math.round(ghostAt[1])]))
      racers.push({ at: ghostAt, look: GHOST });
    for (const [id, racer] of race.glides) {
      racer.slide((race.start.pace * ms) / 1000);
      if (id !== you && !race.times.has(id))
        racers.push({ at: racer.shown, look: lookOf(players.get(id), you) });
    }
    const yours = race.glides.get(you);
    if (yours) racers.push({ at: yours.shown, look: lookOf(players.get(you), you) });
    // The trail ends under the racer, not at the tile that it is still sliding to.
    const trail = yours ? [...race.trail.slice(0, -1), yours.shown] : [];
    const focus = race.running
      ? (yours?.shown ?? race.maze.start)
      : race.glides.get(this.#followed ?? 0)?.shown;
    const collected = race.runner?.state.collected;
    this.#board.draw({ maze: race.maze, focus, trail, path: race.hint, collected, racers });
    setText(this.#clock, clock(race.times.get(you) ?? race.elapsed, 1));
    this.#announce();
  }

  /** Updates the banner, and plays a sound on reaching a checkpoint or the goal. */
  #announce() {
    const [race, before] = [this.#race, this.#announced];
    const [time, left] = [race.times.get(race.you), race.targets.length];
    const now = { left, isEarly: race.isAtGoalTooEarly, isFinished: Boolean(time) };
    this.#announced = now;
    if (now.isFinished && !before.isFinished) {
      hasFinishedOnce.set("yes");
      play("finish");
    } else if (now.isEarly && !before.isEarly) play("goalTooEarly");
    else if (now.left < before.left) play("checkpoint");
    const isYetToMove = race.running && race.runner?.states.length === 1;
    const howToSteer = this.#isNewcomer && isYetToMove ? steeringText(this.#session) : "";
    const early = now.isEarly ? `Not yet! Touch ${counted(left, "more checkpoint")} first.` : "";
    setText(this.#banner, time ? `Finished in ${seconds(time)}!` : early || howToSteer);
    this.#banner.classList.toggle("finish", now.isFinished);
    this.#banner.classList.toggle("how-to-steer", Boolean(howToSteer));
    if (race.runner)
      setText(this.#checkpoints, "◆".repeat(left).padEnd(race.maze.pieces.checkpoints.length, "◇"));
  }

  #stillRunning() {
    const { start, times } = this.#race;
    return start.racers.filter((id) => !times.has(id)).sort((a, b) => a - b);
  }

  #followNext() {
    this.#followed = this.#stillRunning().find((id) => id > (this.#followed ?? 0)) ?? null;
    this.update();
  }

  /** @param {number} id @param {number} place */
  #standing(id, place) {
    const [race, player] = [this.#race, this.#session.players.get(id)];
    const time = race.times.get(id);
    return h(
      "li",
      { class: id === race.you && "mine" },
      (time || !race.start.fog) && faint(place),
      nameTag(lookOf(player, race.you), player?.name ?? "gone"),
      time && h("span", { class: "good" }, seconds(time)),
      !time && race.start.progress_only && faint(counted(race.stepsTaken.get(id) ?? 0, "step")),
    );
  }

  #statusText() {
    const [{ ping, me }, race] = [this.#session, this.#race];
    const left = Math.max(0, Math.ceil((race.endsAt - race.elapsed) / 1000));
    const parts = [
      race.start.progress_only && "Fog hides the maze until the results",
      !race.runner && !me?.watching && "You race next",
      left <= LAST_SECONDS && `ends in ${left} s`,
      ping !== null && ping >= 50 && `ping ${ping} ms`,
    ];
    return parts.filter(Boolean).join(" · ");
  }
}

customElements.define("race-panel", RacePanel);
