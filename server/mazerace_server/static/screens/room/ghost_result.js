// How a race against a ghost came out.

import { h } from "../../ui/dom.js";
import { counted, seconds } from "../../ui/words.js";

/** @import { Ghost } from "../../game/ghost.js" */
/** @import { Standing } from "../../net/protocol.js" */

/** @param {Ghost} ghost @param {Standing} [yours] */
export function ghostResult({ run, timeMs, hints }, yours) {
  const withHints = hints ? `, with ${counted(hints, "hint")}` : "";
  const outcome = timeMs === null ? "didn't finish" : `took ${seconds(timeMs)}${withHints}`;
  const winner = yours && h("b", {}, winnerText(yours.time_ms, timeMs));
  return h("p", {}, winner, " The ghost of ", h("bdi", {}, run.name), ` ${outcome}.`);
}

/** @param {number | null} yourMs @param {number | null} ghostMs */
function winnerText(yourMs, ghostMs) {
  if (yourMs === null) return ghostMs === null ? "" : "The ghost wins.";
  if (ghostMs === null) return "You beat the ghost.";
  // The gap is taken between the times as they are shown, to a hundredth of a second.
  const lead = 10 * (Math.round(ghostMs / 10) - Math.round(yourMs / 10));
  if (!lead) return "A dead heat with the ghost.";
  return `${lead > 0 ? "You beat the ghost" : "The ghost wins"} by ${seconds(Math.abs(lead))}.`;
}
