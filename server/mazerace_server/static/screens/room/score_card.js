// How you did: your time, your medal, and how far off the next one is.

import { h } from "../../ui/dom.js";
import { div, note } from "../../ui/elements.js";
import { capitalised, counted, seconds } from "../../ui/words.js";

/** @import { MedalScores, Standing } from "../../net/protocol.js" */
/** @typedef {keyof MedalScores} Medal */

/** @type {Medal[]} */
const MEDALS = ["bronze", "silver", "gold"];
const TOP_SCORE = 1000;

/** @param {Standing} yours @param {MedalScores} needed @param {Medal | null} medal */
export function scoreCard(yours, needed, medal) {
  if (!yours.time_ms) return null;
  const figures = div(
    "figures",
    h("p", {}, h("b", {}, seconds(yours.time_ms)), h("small", {}, "Time")),
    h("p", {}, h("b", {}, yours.score), h("small", {}, "Score")),
    medal && h("p", {}, h("i", { class: `medal ${medal}` }), h("small", {}, `${medal} medal`)),
  );
  return div(
    "score",
    figures,
    meter(yours.score, needed),
    note(nextMedalText(yours, needed, medal)),
  );
}

/** @param {number} score @param {MedalScores} needed */
function meter(score, needed) {
  const percent = (/** @type {number} */ it) => `${Math.min(100, (100 * it) / TOP_SCORE)}%`;
  const reached = h("b");
  reached.style.width = percent(score);
  const marks = MEDALS.map((medal) => {
    const mark = h("i", { class: medal });
    mark.style.left = percent(needed[medal]);
    return mark;
  });
  return h("div", { class: "meter", "aria-hidden": "true" }, reached, ...marks);
}

/** @param {Standing} yours @param {MedalScores} needed @param {Medal | null} medal */
function nextMedalText({ score, hints }, needed, medal) {
  const next = MEDALS[medal ? MEDALS.indexOf(medal) + 1 : 0];
  if (!next) return "No medal is better than this one.";
  const short = needed[next] - score;
  if (short <= 0)
    return `${score} is enough for ${next}, which also takes ${hints ? "no hints" : "fewer wrong choices"}.`;
  const more = next === "gold" ? ", with no hints and few wrong choices" : "";
  return `${counted(short, "point")} to go. ${capitalised(next)} takes ${needed[next]}${more}.`;
}
