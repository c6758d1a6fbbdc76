// How a race against a ghost came out.

import { h } from "../../ui/dom.js";
import { counted, seconds } from "../../ui/words.js";

/** @import { Ghost } from "../../game/ghost.js" */
/** @import { Standing } from "../../net/protocol.js" */

/** The gap is taken between the times as they are shown, to a hundredth of a second.
 * @param {number} yourMs @param {number} ghostMs */
const leadOf = (yourMs, ghostMs) => 10 * (Math.round(ghostMs / 10) - Math.round(yourMs / 10));

/** @param {Ghost} ghost @param {Standing} [yours] */
export function ghostResult({ run, timeMs, hintsAt }, yours) {
  const withHints = hintsAt.length ? `, with ${counted(hintsAt.length, "hint")}` : "";
  const outcome = timeMs === null ? "didn't finish" : `took ${seconds(timeMs)}${withHints}`;
  const winner = yours && h("b", {}, ...winnerText(run.name, yours.time_ms, timeMs));
  const theirs = h("span", {}, " The ghost of ", h("bdi", {}, run.name), ` ${outcome}.`);
  return h("p", { class: "duel" }, winner, theirs);
}

/** Against your own best run. @param {number} yourMs @param {number} bestMs */
export function againstBestText(yourMs, bestMs) {
  const lead = leadOf(yourMs, bestMs);
  if (!lead) return "Level with your best";
  return lead > 0 ? `New best, by ${seconds(lead)}` : `${seconds(-lead)} behind your best`;
}

/** @param {string} name @param {number | null} yourMs @param {number | null} ghostMs */
function winnerText(name, yourMs, ghostMs) {
  const rival = h("bdi", {}, name);
  if (yourMs === null) return ghostMs === null ? [] : [rival, " wins."];
  if (ghostMs === null) return ["You beat ", rival, "."];
  const lead = leadOf(yourMs, ghostMs);
  if (!lead) return ["A dead heat with ", rival, "."];
  const margin = ` by ${seconds(Math.abs(lead))}.`;
  return lead > 0 ? ["You beat ", rival, margin] : [rival, " wins", margin];
}
