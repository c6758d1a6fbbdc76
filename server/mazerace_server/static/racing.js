// The race on the page: the scene for the board, the clock and the live standings.

import { byId, element, reveal, setText } from "./dom.js";
import { lookOf, nameTag } from "./looks.js";
import { clock, seconds } from "./words.js";

/** @import { Scene } from "./board.js" */
/** @import { Race } from "./race.js" */
/** @import { Session } from "./session.js" */

const LAST_SECONDS = 30;
const STANDINGS_SHOWN = 4;

let standingsShown = "";

/** @param {Session} session @param {Race} race @param {number} frameMs @returns {Scene} */
export function raceScene({ players, you }, race, frameMs) {
  for (const glide of race.glides.values()) glide.slide((race.start.pace * frameMs) / 1000);
  const racers = [...race.glides]
    .filter(([id]) => id === you || !race.times.has(id))
    .sort(([a], [b]) => Number(a === you) - Number(b === you))
    .map(([id, { shown }]) => ({ at: shown, look: lookOf(players.get(id), you) }));
  const followed = race.running ? racers.at(-1) : racers[0];
  const focus = followed?.at ?? race.maze.start;
  // The trail ends under the racer, not at the tile that it is still sliding to.
  const yours = race.glides.get(you);
  const trail = yours ? [...race.trail.slice(0, -1), yours.shown] : [];
  return { maze: race.maze, focus, trail, path: race.hint, racers };
}

/** @param {Session} session @param {Race} race */
export function showRace(session, race) {
  setText("clock", clock(race.elapsed, 1));
  setText("race-status", statusText(session, race));
  setText("hint", `Hint (${race.hintsLeft} left)`);
  byId("hint").toggleAttribute("disabled", !race.hintsLeft);
  reveal({ hint: race.running, skip: session.onlyBotsLeft });

  const ranked = race.ranked();
  if (
    standingsShown ===
    (standingsShown = JSON.stringify([
      ranked,
      [...race.times],
      race.start.fog,
      session.room?.players,
    ]))
  )
    return;
  const lines = ranked.map((id, index) => {
    const [player, time] = [session.players.get(id), race.times.get(id)];
    const place = element("span", "faint", race.start.fog && !time ? "" : String(index + 1));
    const line = element("li", id === race.you ? "mine" : "", place);
    line.append(...nameTag(lookOf(player, race.you), player?.name ?? "gone"));
    if (player?.bot) line.append(element("span", "faint", "bot"));
    if (time) line.append(element("span", "good", seconds(time)));
    return line;
  });
  // Those who don't fit are cut off, and that must not be you.
  const yours = ranked.indexOf(race.you);
  if (yours >= STANDINGS_SHOWN) lines.splice(STANDINGS_SHOWN - 1, yours - STANDINGS_SHOWN + 1);
  byId("standings").replaceChildren(...lines);
}

/** @param {Session} session @param {Race} race */
function statusText({ ping, me }, race) {
  const left = Math.max(0, Math.ceil((race.endsAt - race.elapsed) / 1000));
  const parts = [
    !race.runner && (me?.watching ? "Watching" : "Watching: you race next"),
    race.times.has(race.you) && "Finished!",
    left <= LAST_SECONDS && `ends in ${left} s`,
    ping !== null && `ping ${ping} ms`,
  ];
  return parts.filter(Boolean).join(" · ");
}
