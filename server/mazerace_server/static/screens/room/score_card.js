// How you did: your time, your medal, and how far off the next one is.

import { h } from "../../ui/dom.js";
import { div, note } from "../../ui/elements.js";
import { MEDALS, medalTimes, medalsHeld } from "../../ui/medals.js";
import { capitalised, counted, seconds } from "../../ui/words.js";

/** @import { MedalScores, NextMedal, Results, Standing, YourRun } from "../../net/protocol.js" */
/** @import { Medal } from "../../ui/medals.js" */

const NO_BETTER = "No medal is better than this one.";
const TOP_SCORE = 1000;

/** @param {Standing} yours @param {Results} results @param {YourRun | null} yourRun */
export function scoreCard(yours, { stage, medal_scores: needed }, yourRun) {
  if (!yours.time_ms) return null;
  const medal = yourRun?.medal ?? null;
  const figures = div(
    "figures",
    h("p", {}, h("b", {}, seconds(yours.time_ms)), h("small", {}, "Time")),
    h("p", {}, h("b", {}, yours.score), h("small", {}, "Score")),
    medal && h("p", {}, h("i", { class: `medal ${medal}` }), h("small", {}, `${medal} medal`)),
  );
  if (stage) {
    const next = yourRun && note(nextStageMedalText(yourRun.next_medal, yours.hints));
    return div("score", figures, medalTimes(stage.medals_ms, medal), next);
  }
  return div(
    "score",
    figures,
    meter(yours.score, needed),
    note(nextMedalText(yours, needed, medal)),
  );
}

/** @param {NextMedal | null} next @param {number} hints */
export function nextStageMedalText(next, hints) {
  if (!next) return NO_BETTER;
  const { medal, time_ms, to_find_ms } = next;
  if (to_find_ms === null) return `Finish within ${seconds(time_ms)} for ${medal}.`;
  if (!to_find_ms && hints) return "Fast enough for gold, but gold takes no hints.";
  // Rounded up, so that a miss never reads as 0.00 s.
  const toFind = seconds(10 * Math.ceil(to_find_ms / 10));
  return `Find ${toFind} for ${medal}${medal === "gold" ? ", with no hints" : ""}.`;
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
  const next = MEDALS[medalsHeld(medal)];
  if (!next) return NO_BETTER;
  const short = needed[next] - score;
  if (short <= 0)
    return `${score} is enough for ${next}, which also takes ${hints ? "no hints" : "fewer wrong choices"}.`;
  const more = next === "gold" ? ", with no hints and few wrong choices" : "";
  return `${counted(short, "point")} to go. ${capitalised(next)} takes ${needed[next]}${more}.`;
}
