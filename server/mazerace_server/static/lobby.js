// The lobby and the countdown.

import { byId, element, reveal, setText } from "./dom.js";
import { lookOf, nameTag } from "./looks.js";
import { ROOT } from "./server.js";
import { settingsFields } from "./settings.js";
import { counted, describe } from "./words.js";

/** @import { Player, Room } from "./protocol.js" */
/** @import { Session } from "./session.js" */

let fieldsShown = "";

/** @param {Session} session @param {Room} room */
export function showLobby(session, room) {
  const { settings, players } = room;
  const racers = players.filter(({ watching }) => !watching).length;
  setText("lobby-count", `Racers ${racers}/${settings.max_racers}`);
  byId("players").replaceChildren(...players.map((player) => playerLine(session, player)));
  byId("ready").ariaPressed = String(Boolean(session.me?.ready));
  setText("invite", new URL(`rooms/${room.code}`, ROOT).href);
  setText("lobby-about", describe(settings));
  reveal({
    ready: !session.me?.watching,
    begin: session.isHost && players.length > 1,
    "lobby-settings": session.isHost && !settings.daily,
  });
  // Rebuilding a list would close it under the host's finger.
  if (fieldsShown !== (fieldsShown = JSON.stringify(settings))) {
    /** @param {object} changes */
    const change = (changes) => session.link.send({ type: "amend", settings: changes });
    byId("lobby-settings").replaceChildren(...settingsFields(settings, change));
  }
}

/** What the room is waiting for. @param {Session} session */
export function waitingText({ secondsToStart, me }) {
  if (secondsToStart) return `The race begins when everyone is ready, or in ${secondsToStart} s.`;
  return me?.watching ? "You are watching." : "";
}

/** @param {Session} session */
export function steeringText({ oneStep }) {
  const byTouch = matchMedia("(pointer: coarse)").matches;
  const move = `${byTouch ? "A swipe" : "An arrow key"} ${oneStep ? "takes one step" : "runs to the next junction"}.`;
  return byTouch ? move : `${move} Space asks for a hint.`;
}

/** @param {Session} session */
export function showCountdown(session) {
  setText("count", String(session.secondsToStart ?? 1));
  setText("how", steeringText(session));
  reveal({ advice: !session.me?.watching });
}

/** @param {Session} session @param {Player} player */
function playerLine(session, player) {
  const isYou = player.id === session.you;
  const notes = [
    isYou && "you",
    player.id === session.room?.host && "host",
    player.bot && "bot",
    player.watching && "watching",
    player.wins && counted(player.wins, "win"),
    !player.bot && player.ping_ms !== null && `${player.ping_ms} ms`,
  ];
  const [token, name] = nameTag(lookOf(player, session.you), player.name);
  if (player.watching) token.style.visibility = "hidden";
  const line = element(
    "li",
    "",
    token,
    name,
    element("span", "faint", notes.filter(Boolean).join(" · ")),
  );
  if (!player.connected) line.append(element("span", "warning", "away"));
  else if (player.ready) line.append(element("span", "good", "ready"));
  if (session.isHost && !isYou) {
    const remove = element("button", "", "Remove");
    remove.onclick = () => session.link.send({ type: "remove", id: player.id });
    line.append(remove);
  }
  return line;
}
