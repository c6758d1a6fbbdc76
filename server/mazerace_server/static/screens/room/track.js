// The race: the maze, the clock and the live standings.

import { Board, wayIn } from "../../game/board.js";
import { listenToKeys, listenToSwipes } from "../../game/input.js";
import { stored } from "../../net/identity.js";
import { go } from "../../router.js";
import { View, button, faint, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { GHOST, lookOf, nameTag } from "../../ui/looks.js";
import { play } from "../../ui/sound.js";
import { clock, counted, seconds } from "../../ui/words.js";
import { steeringText } from "./countdown.js";

/** @import { Race } from "../../game/race.js" */
/** @import { RecordedRun } from "../../game/recorded_run.js" */
/** @import { Session } from "../../net/session.js" */

const LAST_SECONDS = 30;
const STANDINGS_SHOWN = 4;
// Standings that changed with every step would be unreadable.
const STANDINGS_EVERY_MS = 250;
const hasFinishedOnce = stored("localStorage", "has finished");

export class Track extends View {
  #board = new Board();
  #clock = h("span", { class: "clock" });
  #status = h("span", { class: "faint" });
  #gems = h("span", { class: "gems" });
  #banner = h("p", { class: "banner", role: "status" });
  #standings = h("ol", { "aria-label": "Standings" });
  #standingsChanged = whenChanged();
  #hint = h("button", { type: "button" });
  /** @type {number | null} Who a watcher follows. With null, they see the whole maze. */
  #followed = null;
  #isNewcomer = !hasFinishedOnce.get();
  #heard = { left: 0, isEarly: false, isHome: false };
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
    const leave = h(
      "button",
      {
        class: "quiet leave",
        "aria-label": "Leave",
        onclick: () => (!race.running || confirm("Leave the race?")) && go(""),
      },
      "✕",
    );
    const bar = h(
      "div",
      { class: "bar" },
      this.#clock,
      this.#gems,
      this.#status,
      this.#hint,
      this.#follow,
      this.#skip,
    );
    this.classList.toggle("progress-only", race.start.progress_only);
    fill(this, bar, leave, this.#board, this.#banner, this.#standings);
  }

  connectedCallback() {
    const [session, race] = [this.#session, this.#race];
    const hint = () => race.running && session.ask({ type: "hint" });
    /** @type {import("../../game/input.js").Steer} */
    const steer = (way, held) =>
      race.running ? session.steer(wayIn(race.maze, way), held) : void (held || this.#followNext());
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
    [this.#hint.hidden, this.#hint.disabled] = [!race.running, !race.hintsLeft];
    const followed = session.players.get(this.#followed ?? 0);
    setText(this.#follow, followed ? `Following ${followed.name}` : "Follow a racer");
    this.#follow.hidden = race.running || race.start.progress_only || !this.#stillRunning().length;
    this.#skip.hidden = !session.onlyBotsLeft;
    const ranked = race.ranked();
    // Those who don't fit are left out, and that must not be you.
    const shown = ranked.filter(
      (id, place) =>
        id === race.you ||
        race.start.progress_only ||
        place < (this.closest("projector-screen") ? 12 : STANDINGS_SHOWN),
    );
    if (
      this.#standingsChanged(
        shown,
        ranked.indexOf(race.you),
        race.times.size,
        session.players.size,
        [...race.stepsTaken],
      )
    )
      fill(this.#standings, ...shown.map((id) => this.#standing(id, ranked.indexOf(id) + 1)));
  }

  /** @param {number} ms */
  #frame(ms) {
    const [{ players, you }, race, ghost] = [this.#session, this.#race, this.#ghost()];
    this.#session.takeSteps();
    const racers = [];
    const haunt = ghost?.placeAt(race.elapsed);
    if (haunt && race.maze.isKnown([Math.round(haunt[0]), Math.round(haunt[1])]))
      racers.push({ at: haunt, look: GHOST });
    for (const [id, glide] of race.glides) {
      glide.slide((race.start.pace * ms) / 1000);
      if (id !== you && !race.times.has(id))
        racers.push({ at: glide.shown, look: lookOf(players.get(id), you) });
    }
    const yours = race.glides.get(you);
    if (yours) racers.push({ at: yours.shown, look: lookOf(players.get(you), you) });
    // The trail ends under the racer, not at the tile that it is still sliding to.
    const trail = yours ? [...race.trail.slice(0, -1), yours.shown] : [];
    const focus = race.running
      ? (yours?.shown ?? race.maze.start)
      : race.glides.get(this.#followed ?? 0)?.shown;
    this.#board.draw({
      maze: race.maze,
      focus,
      trail,
      path: race.hint,
      collected: race.runner?.state.collected,
      racers,
    });
    setText(this.#clock, clock(race.times.get(you) ?? race.elapsed, 1));
    this.#announce();
  }

  /** The moments of a race, in words and sound. */
  #announce() {
    const [race, before] = [this.#race, this.#heard];
    const [time, left] = [race.times.get(race.you), race.targets.length];
    const now = (this.#heard = { left, isEarly: race.isAtGoalTooEarly, isHome: Boolean(time) });
    if (now.isHome > before.isHome) hasFinishedOnce.set("yes");
    if (now.isHome > before.isHome) play("finish");
    else if (now.isEarly > before.isEarly) play("refused");
    else if (now.left < before.left) play("checkpoint");
    const lesson =
      this.#isNewcomer && race.running && race.runner?.states.length === 1
        ? steeringText(this.#session)
        : "";
    const early = now.isEarly ? `Not yet! Touch ${counted(left, "more checkpoint")} first.` : "";
    setText(this.#banner, time ? `Finished in ${seconds(time)}!` : early || lesson);
    this.#banner.classList.toggle("finish", now.isHome);
    this.#banner.classList.toggle("lesson", Boolean(lesson));
    if (race.runner)
      setText(this.#gems, "◆".repeat(left).padEnd(race.maze.pieces.checkpoints.length, "◇"));
  }

  #stillRunning() {
    return this.#race
      .ranked()
      .filter((id) => !this.#race.times.has(id))
      .sort((a, b) => a - b);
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

customElements.define("race-track", Track);
