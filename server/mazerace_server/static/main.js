// The way in: the front page, or a room's door.

import { byId, notify, setText, showSection } from "./dom.js";
import { showHome } from "./home.js";
import { RoomPage } from "./room.js";
import { ROOT, api, playerKey, stored } from "./server.js";
import { Session } from "./session.js";
import { counted, describe } from "./words.js";

/** @import { Message, RoomSummary } from "./protocol.js" */
/** @import { Refused } from "./server.js" */

const code = location.pathname.slice(ROOT.pathname.length).split("/")[1]?.toUpperCase();
const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const savedName = stored("localStorage", "name");
// Each tab has a seat of its own, and keeps it through a reload.
const savedSeat = stored("sessionStorage", `seat ${code}`);

if (code) api(`rooms/${code}`).then(showDoor, showEnd);
else showHome();

/** @param {RoomSummary} room */
function showDoor({ racers, settings }) {
  document.title = `${code} · Maze Race`;
  setText("room-label", `Room ${code}`);
  setText("room-about", `${counted(racers, "racer")} here · ${describe(settings)}`);
  nameBox.value = savedName.get() ?? "";
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    enter({ name: nameBox.value, watch: event.submitter?.id === "watch", token: null });
  };
  const seat = savedSeat.get();
  if (seat) return enter(JSON.parse(seat));
  showSection("door");
  nameBox.select();
  nameBox.focus();
}

/** @param {{name: string, watch: boolean, token: string | null}} seat */
function enter(seat) {
  byId("join").inert = true;
  /** @type {RoomPage | undefined} */
  let page;
  const oneStep = new URLSearchParams(location.search).has("steps");
  const session = new Session(code, { ...seat, key: playerKey() }, oneStep, {
    /** @param {Message} message */
    message(message) {
      if (message.type === "welcome") {
        savedName.set(seat.name);
        savedSeat.set(JSON.stringify({ ...seat, token: message.token }));
        page ??= new RoomPage(session);
      }
      if (message.type === "error" || message.type === "notice") notify(message.message);
      if (["room", "start", "results"].includes(message.type)) page?.update();
    },
    caughtUp: () => notify(""),
    drop: () => notify("Reconnecting…", true),
    end(why) {
      page?.stop();
      notify("");
      if (why.code !== "removed") savedSeat.clear();
      if (page || !["bad_name", "room_full"].includes(why.code)) return showEnd(why);
      showSection("door");
      setText("join-error", why.message);
      byId("join").inert = false;
      nameBox.focus();
    },
  });
}

/** @param {Refused} why */
function showEnd(why) {
  setText("ended-why", why.message);
  showSection("ended");
}
