// The front page: what the game is, and every way into it.

import { Board } from "../game/board.js";
import { KnownMaze } from "../game/known_maze.js";
import { RecordedRun } from "../game/recorded_run.js";
import { allStages, fetchMap } from "../net/campaign.js";
import { playerKey } from "../net/identity.js";
import { usualSettings } from "../net/modes.js";
import { permanentRooms } from "../net/permanent_rooms.js";
import { address, api } from "../net/server.js";
import { go } from "../router.js";
import { campaignButton } from "../ui/campaign_button.js";
import { classButtons } from "../ui/class_buttons.js";
import { View, fill, h, refill, whenChanged } from "../ui/dom.js";
import { button, buttons, card, div, faint, form, note } from "../ui/elements.js";
import { LookPicker } from "../ui/look_picker.js";
import { pickedLook, racerLook } from "../ui/looks.js";
import { modeList } from "../ui/mode_list.js";
import { enterNewRoom, makesRooms } from "../ui/new_room.js";
import { counted } from "../ui/words.js";

/** @import { RoomSummary } from "../net/protocol.js" */

const REFRESH_MS = 5000;
const BOTS = 2;
const DEMO = {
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
    const raceBots = () => enterNewRoom(usualWith({ bots: BOTS }), "race");
    const quickRace = () => enterNewRoom({}, "join", { by: "quick-race" });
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
    if (!makesRooms) return fill(this, div("narrow", codeCard));
    const pitch = div(
      "pitch",
      h("h1", {}, "Read the maze. ", h("b", {}, "Win the race.")),
      note("Twenty seconds, a dozen forks, and the obvious way is wrong half the time."),
    );
    const ways = div(
      "ways",
      ...campaignEntry(),
      buttons(
        button("Race bots", raceBots),
        button("Race friends", () => enterNewRoom(usualSettings(), "join")),
        h("a", { class: "button", href: address("daily") }, "Daily maze"),
      ),
      classButtons(),
      new LookPicker(),
    );
    const roomsCard = card(
      h("h2", {}, "Public rooms"),
      this.#rooms,
      buttons(button("Quick race", quickRace)),
    );
    const columns = div("columns", roomsCard, div("stack", codeCard, permanentRoomsCard()));
    const modes = modeList((settings) => enterNewRoom({ ...settings, bots: BOTS }, "race"));
    fill(this, div("hero", pitch, this.#demoRace(), ways), div("stack", modes, columns));
    this.#listRooms();
    this.every(REFRESH_MS, () => document.hidden || this.#listRooms());
  }

  /** A little race, on a loop. */
  #demoRace() {
    const board = new Board();
    const maze = new KnownMaze({ rows: DEMO.rows, start: [1, 1], goal: [7, 15] });
    const runs = DEMO.routes.map((route, id) => {
      const gaps_ms = [...route].map(() => DEMO.stepMs[id]);
      const run = { id, name: "", route, gaps_ms, lag_ms: 0 };
      return new RecordedRun(maze, run, 1000 / DEMO.stepMs[id]);
    });
    let ms = DEMO.lengthMs / 2;
    const draw = (passed = 0) => {
      ms = (ms + passed) % DEMO.lengthMs;
      const yours = pickedLook() ?? 0;
      const racers = runs.map((it, id) => ({
        at: it.placeAt(ms),
        look: racerLook(yours + 2 - id, id === 2),
      }));
      board.draw({ maze, racers, trail: runs[2].trailAt(ms) });
    };
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) draw();
    else this.eachFrame(draw);
    return board;
  }

  async #listRooms() {
    /** @type {RoomSummary[] | string} */
    const rooms = await api("rooms").catch((why) => why.message);
    if (!this.#roomsChanged(rooms)) return;
    const showText = (/** @type {string} */ text) =>
      fill(this.#rooms, h("li", { class: "faint" }, text));
    if (typeof rooms === "string") showText(rooms);
    else if (!rooms.length) showText("None just now. Quick race opens one, with bots.");
    else refill(this.#rooms, ...rooms.map(roomLine));
  }
}

function campaignEntry() {
  const coming = fetchMap().catch(() => null);
  const link = h(
    "a",
    { class: "progress", href: address("campaign") },
    "A campaign of short stages, no sign-up",
  );
  coming.then((map) => {
    if (!map?.medals) return;
    const done = allStages(map).filter(({ best }) => best).length;
    fill(link, `${counted(map.medals, "medal")} from ${counted(done, "stage")}: see the map`);
  });
  return [buttons(campaignButton(coming)), link];
}

/** @param {object} more */
const usualWith = async (more) => ({ ...(await usualSettings()), ...more });

/** The code in an invite, however it was typed or pasted. @param {string} typed */
function codeIn(typed) {
  const code = typed.replace(/^.*rooms\/|[/?#].*$/g, "");
  return code.replace(/%20|[^a-z0-9]/gi, "").toUpperCase();
}

function permanentRoomsCard() {
  const make = () =>
    enterNewRoom(usualWith({ max_racers: 64, permanent_for: playerKey() }), "join");
  return card(
    h("h2", {}, "For a club or a class"),
    note("One invite for good, with you as the host whenever you come."),
    buttons(
      ...permanentRooms().map((it) =>
        h("a", { class: "button", href: address(`rooms/${it}`) }, it),
      ),
      button("Make a permanent room", make),
    ),
  );
}

/** @param {RoomSummary} room */
function roomLine({ code, phase, host, racers, settings, about }) {
  const hostName = h("bdi", {}, host ?? "");
  const title = h("span", {}, h("b", {}, code), " ", hostName, h("br"), faint(about));
  const state = faint(`${racers}/${settings.max_racers}${phase === "racing" ? " racing" : ""}`);
  return h("li", {}, h("a", { href: address(`rooms/${code}`), "data-key": code }, title, state));
}

customElements.define("home-screen", HomeScreen);
