// The room's page: it wires up the controls, and shows the section for the room's phase.

import { Board } from "./board.js";
import { byId, notify, reveal, setText, showSection } from "./dom.js";
import { listenToKeys, listenToSwipes } from "./input.js";
import { showCountdown, showLobby, steeringText, waitingText } from "./lobby.js";
import { raceScene, showRace } from "./racing.js";
import { showResults } from "./results.js";

/** @import { Session } from "./session.js" */

const LONGEST_FRAME_MS = 100;

export class RoomPage {
  #board = new Board(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));
  #prefersLobby = false;
  #framedAt = 0;
  #nextFrame = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** @param {string} type */
    const sends = (type) => () => session.link.send({ type });
    const steer = session.steer.bind(session);
    byId("ready").onclick = byId("rematch").onclick = () => session.toggleReady();
    for (const type of ["begin", "hint", "skip"]) byId(type).onclick = sends(type);
    byId("to-lobby").onclick = () => {
      this.#prefersLobby = true;
      this.update();
    };
    listenToSwipes(byId("track"), steer);
    listenToKeys({
      racing: () => Boolean(session.race?.running),
      steer,
      hint: sends("hint"),
      enter: () => this.#enter(),
      help: () => notify(`${steeringText(session)} Enter readies.`),
    });
    addEventListener("resize", () => this.update());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.update());
    this.#frame(0);
  }

  /** Call when the room's state has changed. What moves by itself is drawn by the frame. */
  update() {
    const session = this.#session;
    const { room, race, results } = session;
    if (!room || !this.#nextFrame) return;
    if (room.phase !== "results") this.#prefersLobby = false;
    const over = room.phase === "results" && results && !this.#prefersLobby;
    const betweenRaces = room.phase === "lobby" || room.phase === "results";
    showSection(race || over ? "track" : betweenRaces ? "lobby" : "countdown");
    byId("track").classList.toggle("over", Boolean(over));
    reveal({ bar: race, standings: race, results: over });
    if (over) this.#board.draw(showResults(session, results));
    else if (betweenRaces) showLobby(session, room);
  }

  stop() {
    cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = 0;
  }

  #enter() {
    const session = this.#session;
    if (session.onlyBotsLeft) session.link.send({ type: "skip" });
    else if (["lobby", "results"].includes(session.room?.phase ?? "")) session.toggleReady();
  }

  /** @param {number} now */
  #frame(now) {
    this.#nextFrame = requestAnimationFrame((next) => this.#frame(next));
    const session = this.#session;
    const frameMs = Math.min(now - this.#framedAt, LONGEST_FRAME_MS);
    this.#framedAt = now;
    if (session.race) {
      session.takeSteps();
      showRace(session, session.race);
      this.#board.draw(raceScene(session, session.race, frameMs));
    } else if (session.room?.phase === "countdown") showCountdown(session);
    else for (const id of ["lobby-wait", "results-wait"]) setText(id, waitingText(session));
  }
}
