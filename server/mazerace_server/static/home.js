// The front page: the public rooms, and making one.

import { byId, element, notify, showSection } from "./dom.js";
import { ROOT, api } from "./server.js";
import { settingsFields } from "./settings.js";
import { describe } from "./words.js";

/** @import { RoomSummary } from "./protocol.js" */

const REFRESH_MS = 5000;

/** @param {string} code */
const inviteTo = (code) => new URL(`rooms/${code}${location.search}`, ROOT).href;

export function showHome() {
  const wanted = { width: 39, height: 21, fog: null, public: false };
  byId("new-settings").append(
    ...settingsFields(wanted, (changes) => Object.assign(wanted, changes)),
  );
  byId("make-room").onsubmit = (event) => {
    event.preventDefault();
    enter("rooms", wanted);
  };
  byId("quick-race").onclick = () => enter("quick-race", {});
  showSection("home");
  listRooms();
  setInterval(() => document.hidden || listRooms(), REFRESH_MS);
}

/** @param {string} path @param {object} body */
function enter(path, body) {
  api(path, body).then(
    ({ code }) => location.assign(inviteTo(code)),
    (why) => notify(why.message),
  );
}

async function listRooms() {
  const lines = await api("rooms").then(
    (rooms) => (rooms.length ? rooms.map(roomLine) : [element("li", "faint", "None just now.")]),
    (why) => [element("li", "warning", why.message)],
  );
  byId("public-rooms").replaceChildren(...lines);
}

/** @param {RoomSummary} room */
function roomLine({ code, phase, host, racers, settings }) {
  const link = element("a", "mine", code);
  link.setAttribute("href", inviteTo(code));
  const about = element("span", "faint", element("bdi", "", host ?? "empty"), ` · ${phase}`);
  link.title = describe(settings);
  return element("li", "", link, about, `${racers}/${settings.max_racers}`);
}
