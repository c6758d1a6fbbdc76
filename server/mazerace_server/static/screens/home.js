// The front page: what the game is, and every way into it.

import { Board } from "../game/board.js";
import { KnownMaze } from "../game/known_maze.js";
import { RecordedRun } from "../game/recorded_run.js";
import { playerKey } from "../net/identity.js";
import { keptRooms } from "../net/kept_rooms.js";
import { address, api } from "../net/server.js";
import { go } from "../router.js";
import {
  View,
  button,
  buttons,
  card,
  faint,
  fill,
  form,
  h,
  refill,
  whenChanged,
} from "../ui/dom.js";
import { YOU, lettered } from "../ui/looks.js";
import { enterNewRoom } from "../ui/starting.js";

/** @import { RoomSummary } from "../net/protocol.js" */

const REFRESH_MS = 5000;
const USUAL = { difficulty: "medium" };
const SHOW = {
  rows: [
    "#################",
    "#.....#.........#",
    "#####.#.###.###.#",
    "#.....#.#...#...#",
    "#.###.#.#.###.###",
    "#...#...#...#...#",
    "###.###########.#",
    "#.............#.#",
    "#################",
  ],
  routes: [
    "RRRRDDLLLLDDRRDDRRRRRRRRRRLLLLLLLLLLUULLUURRRRDDRR",
    "RRRRDDDDRRUUUURRRRDDLLDDRRLLUURRUURRRRDDLLDDRRDD",
    "RRRRDDDDRRUUUURRRRRRRRDDLLDDRRDD",
  ],
  stepMs: [170, 150, 190],
  lengthMs: 8500,
};

export default class HomeScreen extends View {
  #rooms = h("ul", { class: "rows" });
  #roomsChanged = whenChanged();

  connectedCallback() {
    const playNow = button(
      "Play now",
      () => enterNewRoom({ ...USUAL, bots: 2 }, "race"),
      "primary big",
    );
    const code = h("input", {
      "aria-label": "Room code",
      placeholder: "Room code",
      autocapitalize: "characters",
      autocomplete: "off",
      required: true,
    });
    const enterCode = () => go(`rooms/${codeIn(code.value) || "-"}`);
    const codeCard = card(
      h("h2", {}, "Been sent a code?"),
      form(enterCode, code, h("button", {}, "Join")),
    );
    if (document.documentElement.matches(".one-room"))
      return fill(this, h("div", { class: "narrow" }, codeCard));
    const pitch = h(
      "div",
      {},
      h("h1", {}, "Read the maze. ", h("b", {}, "Win the race.")),
      h(
        "p",
        { class: "faint" },
        "Twenty seconds, a dozen forks, and the obvious way is wrong half the time. First to the flag wins.",
      ),
      buttons(playNow),
      buttons(
        button("Race friends", () => enterNewRoom(USUAL, "join")),
        h("a", { class: "button", href: address("daily") }, "Daily maze"),
      ),
    );
    fill(
      this,
      h("div", { class: "hero" }, pitch, this.#show()),
      h(
        "div",
        { class: "columns" },
        card(
          h("h2", {}, "Public rooms"),
          this.#rooms,
          buttons(button("Quick race", () => enterNewRoom({}, "join", { by: "quick-race" }))),
        ),
        h("div", { class: "stack" }, codeCard, clubCard()),
      ),
    );
    this.#listRooms();
    this.every(REFRESH_MS, () => document.hidden || this.#listRooms());
  }

  /** A little race, on a loop. */
  #show() {
    const [board, maze] = [
      new Board(),
      new KnownMaze({ rows: SHOW.rows, start: [1, 1], goal: [7, 15] }),
    ];
    const runs = SHOW.routes.map((route, id) => {
      const gaps_ms = [...route].map(() => SHOW.stepMs[id]);
      return new RecordedRun(
        maze,
        { id, name: "", route, gaps_ms, lag_ms: 0 },
        1000 / SHOW.stepMs[id],
      );
    });
    let ms = SHOW.lengthMs / 2;
    const draw = (passed = 0) => {
      ms = (ms + passed) % SHOW.lengthMs;
      const racers = runs.map((it, id) => ({
        at: it.placeAt(ms),
        look: id === 2 ? YOU : lettered(id),
      }));
      board.draw({
        maze,
        racers,
        trail: [...runs[2].path.slice(0, runs[2].stepsBy(ms) + 1), racers[2].at],
      });
    };
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) draw();
    else this.eachFrame(draw);
    return board;
  }

  async #listRooms() {
    /** @type {RoomSummary[] | string} */
    const rooms = await api("rooms").catch((why) => why.message);
    if (!this.#roomsChanged(rooms)) return;
    if (typeof rooms === "string" || !rooms.length)
      fill(
        this.#rooms,
        h(
          "li",
          { class: "faint" },
          String(rooms) || "None just now. Quick race opens one, with bots.",
        ),
      );
    else refill(this.#rooms, ...rooms.map(roomLine));
  }
}

/** The code in an invite, however it was typed or pasted. @param {string} typed */
function codeIn(typed) {
  const code = typed.replace(/^.*rooms\/|[/?#].*$/g, "");
  return code.replace(/%20|[^a-z0-9]/gi, "").toUpperCase();
}

function clubCard() {
  const make = () => enterNewRoom({ ...USUAL, max_racers: 64, permanent_for: playerKey() }, "join");
  return card(
    h("h2", {}, "For a club or a class"),
    h("p", { class: "faint" }, "One invite for good, with you as the host whenever you come."),
    buttons(
      ...keptRooms().map((it) => h("a", { class: "button", href: address(`rooms/${it}`) }, it)),
      button("Make a permanent room", make),
    ),
  );
}

/** @param {RoomSummary} room */
function roomLine({ code, phase, host, racers, settings, about }) {
  const title = h(
    "span",
    {},
    h("b", {}, code),
    " ",
    h("bdi", {}, host ?? ""),
    h("br"),
    faint(about),
  );
  const state = faint(`${racers}/${settings.max_racers}${phase === "racing" ? " racing" : ""}`);
  return h("li", {}, h("a", { href: address(`rooms/${code}`), "data-key": code }, title, state));
}

customElements.define("home-screen", HomeScreen);
