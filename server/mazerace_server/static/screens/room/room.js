// A player's screen in a room: the join form, then the lobby, the race and the results.

import { wayInMaze } from "../../game/board_view.js";
import { watchHeldKey } from "../../game/input.js";
import { KnownMaze } from "../../game/known_maze.js";
import { RecordedRun } from "../../game/recorded_run.js";
import { playerKey, playerName, savedName } from "../../net/identity.js";
import { forgetRoom, rememberRoom } from "../../net/permanent_rooms.js";
import { SeatMemory } from "../../net/seat_memory.js";
import { Refused, api } from "../../net/server.js";
import { fill } from "../../ui/dom.js";
import { notifyError, notify } from "../../ui/notice.js";
import { loading } from "../../ui/loading.js";
import { ChatBox } from "./chat.js";
import { Countdown } from "./countdown.js";
import { JoinForm } from "./join_form.js";
import { Lobby } from "./lobby.js";
import { ResultsPanel } from "./results.js";
import { RECONNECTING, RoomView } from "./room_view.js";
import { RacePanel } from "./race_panel.js";

/** @import { ToClient, Replay } from "../../net/protocol.js" */
/** @import { Seat } from "../../net/seat_memory.js" */

const LOOKUP_TRIES = 3;

export default class RoomScreen extends RoomView {
  /** @type {JoinForm | undefined} */ #joinForm;
  /** @type {ChatBox | undefined} */ #chat;
  /** @type {RecordedRun | null} */ #ghost = null;
  /** @type {Seat} */ #seat = { name: "", watch: false, token: null };
  #memory = new SeatMemory(this.code);
  #heldKey = watchHeldKey(this.signal);
  #prefersLobby = false;
  #intent;

  /** @param {string} code @param {import("../../router.js").Intent} [intent] */
  constructor(code, intent) {
    super(code);
    this.#intent = intent;
  }

  connectedCallback() {
    document.title = `${this.code} · Maze Race`;
    this.listen("pagehide", () => this.session && this.#memory.offerToNextTab());
    this.listen("keydown", (event) => this.#onKey(event));
    this.signal.addEventListener("abort", () => this.#memory.remember(null));
    this.#fetchGhost().catch(notifyError);
    const seat = this.#memory.recall();
    if (seat) notify(RECONNECTING);
    if (seat || this.#intent)
      this.#enter(seat ?? { name: playerName(), watch: false, token: null });
    else loading(this, () => this.#showJoinForm());
  }

  /** @returns {Promise<void>} */
  async #showJoinForm(tries = LOOKUP_TRIES) {
    try {
      this.#joinForm = new JoinForm(await api(`rooms/${this.code}`), (seat) => this.#enter(seat));
      fill(this, this.#joinForm);
    } catch (why) {
      if (why instanceof Refused && why.code === "no_room") return this.onEnd(why);
      if (tries === 1) throw why;
      await new Promise((wake) => setTimeout(wake, 700));
      return this.#showJoinForm(tries - 1);
    }
  }

  /** @param {Seat} seat */
  #enter(seat) {
    this.#seat = seat;
    this.connect({ ...seat, key: playerKey() });
  }

  async #fetchGhost() {
    const [race, id] = new URLSearchParams(location.search).get("ghost")?.split("-") ?? [];
    if (!race) return;
    /** @type {Replay} */
    const { runs, maze, settings } = await api(`races/${encodeURIComponent(race)}/replay`);
    const run = runs.find((it) => it.id === Number(id));
    if (run) this.#ghost = new RecordedRun(new KnownMaze(maze), run, settings.pace);
  }

  /** @param {ToClient} message */
  onMessage(message) {
    const { session } = this;
    if (!session) return;
    if (message.type === "welcome") {
      this.#seat.token = message.token;
      if (this.#joinForm) savedName.set(this.#seat.name);
      if (!this.#chat) {
        this.#chat = new ChatBox(session);
        fill(this, this.panelHolder, this.#chat);
      }
      this.#joinForm = undefined;
      notify("");
    }
    if (message.type === "room" && session.me) {
      if (message.permanent) rememberRoom(message.code);
      this.#memory.remember({ ...this.#seat, name: session.me.name, watch: session.me.watching });
      if (this.#intent === "race" && message.phase === "lobby") session.ask({ type: "begin" });
      else this.#intent = undefined;
    }
    if (message.type === "notice" && message.code === "new_day") this.#intent = undefined;
    const held = message.type === "start" && !message.elapsed_ms && this.#heldKey();
    if (held && session.race) session.steer(wayInMaze(session.race.maze, held), false);
  }

  update() {
    const { session } = this;
    if (!session?.room) return;
    const { race, results, room } = session;
    if (room.phase !== "results") this.#prefersLobby = false;
    const toggleLobby = () => {
      this.#prefersLobby = !this.#prefersLobby;
      this.update();
    };
    if (race) this.showPanel(race, () => new RacePanel(session, race, () => this.#ghost));
    else if (!session.isBetweenRaces || this.#intent === "race")
      this.showPanel("countdown", () => new Countdown(session));
    else if (results && !this.#prefersLobby)
      this.showPanel(results, () => new ResultsPanel(session, results, toggleLobby, this.#ghost));
    else this.showPanel("lobby", () => new Lobby(session, toggleLobby));
    document.body.classList.toggle(
      "full-window",
      !session.isBetweenRaces || this.#intent === "race",
    );
    this.#chat?.update();
  }

  /** @param {Refused} why */
  onEnd(why) {
    if (["closed", "no_room"].includes(why.code)) forgetRoom(this.code);
    if (!["removed", "unreachable", "upgrade"].includes(why.code)) this.#memory.remember(null);
    if (this.#joinForm && ["bad_name", "room_full"].includes(why.code))
      this.#joinForm.refuse(why.message);
    else super.onEnd(why);
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, repeat, target }) {
    const isForControl =
      target instanceof Element && target.closest("a, button, input, select, summary");
    if (key !== "Enter" || repeat || isForControl) return;
    if (this.session?.canSkipToResults) this.session.ask({ type: "skip" });
    else if (this.session?.isBetweenRaces) this.session.toggleReady();
    this.update();
  }
}

customElements.define("room-screen", RoomScreen);
