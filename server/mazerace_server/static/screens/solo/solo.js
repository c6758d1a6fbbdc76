// Playing stages alone. They are raced in a room, of which the player sees nothing. The address is
// the stage's own, so a reload or a second tab shows the stage's page.

import { wayInMaze } from "../../game/board_view.js";
import { shortcutOf, watchHeldKey } from "../../game/input.js";
import { playerKey, playerName } from "../../net/identity.js";
import { api } from "../../net/server.js";
import { go, replaceAddress } from "../../router.js";
import { fill, h } from "../../ui/dom.js";
import { button } from "../../ui/elements.js";
import { errorCard } from "../../ui/loading.js";
import { pickedLook } from "../../ui/looks.js";
import { notify } from "../../ui/notice.js";
import { STAGE_KEYS, showKeyHelp } from "../room/key_help.js";
import { RoomView } from "../room/room_view.js";
import { StageCountdown } from "./stage_countdown.js";
import { StageRace } from "./stage_race.js";
import { StageResults } from "./stage_results.js";
import { StageVisit } from "./stage_visit.js";

/** @import { Direction, ToClient } from "../../net/protocol.js" */
/** @import { Refused } from "../../net/server.js" */

const ROOM = { countdown: 0.5, max_racers: 1, chat: false };

export default class SoloScreen extends RoomView {
  #heldKey = watchHeldKey(this.signal);
  /** @type {Direction | undefined} */ #earlySwipe;
  /** From the press until the room's countdown begins. */
  #isStarting = false;
  #problem = "";
  #visit;

  /** @param {string} stage */
  constructor(stage) {
    super("");
    this.#visit = new StageVisit(stage, new URLSearchParams(location.search).get("ghost"));
  }

  connectedCallback() {
    this.listen("keydown", (event) => this.#onKey(event));
    this.listen("pagehide", () => this.#leaveRoom());
    this.listen("pageshow", () => this.update());
    fill(this, this.panelHolder);
    this.#start();
  }

  disconnectedCallback() {
    this.#leaveRoom();
    super.disconnectedCallback();
  }

  /** The session, unless it has ended. */
  get #live() {
    return this.session?.link.hasEnded ? undefined : this.session;
  }

  #leaveRoom() {
    // This drops a run that was given up, which would otherwise go on record as unfinished.
    if (this.#live?.race?.running) this.#live.link.send({ type: "restart" });
    this.#live?.link.leave();
    this.#isStarting = false;
  }

  async #start() {
    if (this.#isStarting) return;
    [this.#isStarting, this.#problem] = [true, ""];
    const hasBegun = await this.#begin().catch((why) => {
      if (!("code" in why)) throw why;
      this.#problem = why.message;
    });
    if (hasBegun) return;
    this.#isStarting = false;
    this.update();
  }

  /** Resolves to whether the server agreed. Throws Refused. */
  async #begin() {
    const visit = this.#visit;
    await Promise.all([visit.load(), this.#live ?? this.#openRoom()]);
    const session = this.#live;
    if (!session) return false;
    document.title = `${visit.detail?.stage.title} · Maze Race`;
    this.update();
    if (session.room?.settings.stage !== visit.id)
      session.ask({ type: "amend", settings: { stage: visit.id } });
    return session.ask({ type: "begin" });
  }

  async #openRoom() {
    this.code = (await api("rooms", { ...ROOM, stage: this.#visit.id })).code;
    if (this.signal.aborted) return;
    this.connect({ name: playerName(), key: playerKey(), look: pickedLook() });
  }

  #retry() {
    const session = this.#live;
    if (!session?.room || session.isBetweenRaces) this.#start();
    // The race panel restarts a run that is under way. This one is over, but has no results yet.
    else if (session.race && !session.race.running) session.ask({ type: "restart" });
  }

  #playNext() {
    const { next, map } = this.#visit;
    if (!next || !(this.panel instanceof StageResults) || this.#isStarting) return;
    this.#visit = new StageVisit(next.id, null, map);
    replaceAddress(`campaign/${next.id}`);
    this.#start();
  }

  /** @param {ToClient} message */
  onMessage(message) {
    const { results, yourRun, race } = this.session ?? {};
    if (message.type === "room" && !this.session?.isBetweenRaces) this.#isStarting = false;
    if (["results", "saved"].includes(message.type) && results && yourRun)
      this.#visit.noteResults(results, yourRun).then(() => this.update());
    if (message.type !== "start" || !race) return;
    const way = !message.elapsed_ms && (this.#heldKey() ?? this.#earlySwipe);
    this.#earlySwipe = undefined;
    if (way) this.session?.steer(wayInMaze(race.maze, way), false);
  }

  update() {
    if (this.signal.aborted) return;
    const [visit, session] = [this.#visit, this.#live];
    const { detail, finish } = visit;
    const race = session?.race;
    const isUnderWay = this.#isStarting || Boolean(session?.room && !session.isBetweenRaces);
    if (isUnderWay && !(detail && session)) return;
    if (race && detail) this.showPanel(race, () => new StageRace(session, race, visit));
    else if (isUnderWay && session) {
      const onSwipe = (/** @type {Direction} */ way) => (this.#earlySwipe = way);
      this.showPanel(visit, () => new StageCountdown(session, visit, onSwipe));
    } else if (finish && !this.#problem) {
      const actions = { retry: () => this.#retry(), playNext: () => this.#playNext() };
      this.showPanel(finish, () => new StageResults(visit, finish, () => this.#live, actions));
    } else this.showPanel(this.#problem, () => this.#stoppedPanel());
    if (isUnderWay) this.querySelector("dialog")?.close();
    document.body.classList.toggle("full-window", isUnderWay);
  }

  #stoppedPanel() {
    const card = errorCard(
      this.#problem || "The race was interrupted.",
      button("Retry", () => this.#retry(), "primary"),
      button("Map", () => go("campaign")),
    );
    return Object.assign(h("div", {}, card), { update() {} });
  }

  /** Retry opens another room, so results can stay on show. @param {Refused} why */
  onEnd(why) {
    if (why.code === "upgrade") return super.onEnd(why);
    if (!(this.panel instanceof StageResults)) this.#problem = why.message;
    this.#isStarting = false;
    notify("");
    this.update();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = shortcutOf(event);
    if (key === "r") this.#retry();
    else if (key === "Enter" && this.#visit.leadsOn) this.#playNext();
    else if (key === "Enter") this.#retry();
    else if (key === "n") this.#playNext();
    else if (key === "Escape") go("campaign");
    else if (key === "?") showKeyHelp(this, STAGE_KEYS);
    else return;
    event.preventDefault();
  }
}

customElements.define("solo-screen", SoloScreen);
