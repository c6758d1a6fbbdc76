// The results: the standings, and the maze with the shortest path and your trail.

import { KnownMaze } from "./known_maze.js";
import { byId, element, reveal, setText } from "./dom.js";
import { lookOf, nameTag } from "./looks.js";
import { counted, ordinal, seconds } from "./words.js";

/** @import { Scene } from "./board.js" */
/** @import { Results, Standing } from "./protocol.js" */
/** @import { Session } from "./session.js" */

/** @type {[number, string][]} */
const MEDALS = [
  [750, "Gold medal"],
  [600, "Silver medal"],
  [450, "Bronze medal"],
];

/** Fills in the page, and returns the scene for the board.
 * @param {Session} session @param {Results} results @returns {Scene} */
export function showResults(session, results) {
  const yours = results.standings.find(({ id }) => id === session.you);
  setText("verdict", verdict(results.standings, yours));
  setText("honours", honours(session, results, yours).filter(Boolean).join(" · "));
  byId("table").replaceChildren(
    ...results.standings.map((it) => row(session, it, results.shortest)),
  );
  byId("rematch").ariaPressed = String(Boolean(session.me?.ready));
  reveal({ rematch: !session.me?.watching || session.isHost });
  const maze = new KnownMaze(results.maze);
  const [trail, path] = [maze.pathOf(session.yourRoute), maze.pathOf(results.route)];
  return { maze, focus: null, trail, path, racers: [] };
}

/** @param {Standing[]} standings @param {Standing | undefined} yours */
function verdict(standings, yours) {
  if (!yours) return standings[0].finished ? `${standings[0].name} wins` : "Nobody finished";
  if (!yours.finished) return "You didn't finish";
  if (standings.length === 1) return "Finished!";
  return yours.place === 1 ? "You win!" : `You came ${ordinal(yours.place)}`;
}

/** @param {Session} session @param {Results} results @param {Standing | undefined} yours */
function honours({ you, me }, results, yours) {
  const outcome = results.outcomes.find(({ id }) => id === you);
  const change = outcome?.rating_change ?? 0;
  return [
    MEDALS.find(([least]) => (yours?.score ?? 0) >= least)?.[1],
    outcome?.personal_best && "Personal best",
    outcome?.daily_place && `${ordinal(outcome.daily_place)} on today's board`,
    outcome?.rating && `Rating ${outcome.rating} (${change < 0 ? "" : "+"}${change})`,
    me?.wins && `${counted(me.wins, "win")} in this room`,
    !results.saved && "Not saved",
  ];
}

/** @param {Session} session @param {Standing} standing @param {number} shortest */
function row({ players, you }, { id, name, place, time_ms, steps, hints, score, bot }, shortest) {
  const who = element("div", "", ...nameTag(lookOf(players.get(id), you), name));
  if (bot) who.append(element("span", "faint", "bot"));
  else if (players.get(id)?.ready) who.append(element("span", "good", "✓"));
  const cells = [
    `${place}`,
    who,
    time_ms ? seconds(time_ms) : "–",
    `${steps}/${shortest}`,
    `${hints}`,
    `${score}`,
  ];
  return element("tr", id === you ? "mine" : "", ...cells.map((cell) => element("td", "", cell)));
}
