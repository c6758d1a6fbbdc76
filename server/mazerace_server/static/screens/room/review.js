// Where a race was lost: the maze with each wrong turn on it, and the split of the time.

import { Board } from "../../game/board.js";
import { KnownMaze } from "../../game/known_maze.js";
import { h } from "../../ui/dom.js";
import { button, div, note } from "../../ui/elements.js";
import { discLook, tokenOf } from "../../ui/looks.js";
import { capitalised, counted, seconds } from "../../ui/words.js";
import { EnlargedMaze } from "./enlarged_maze.js";

/** @import { Results, Review, YourRun } from "../../net/protocol.js" */

/**
 * @param {Pick<Results, "maze" | "route"> & Partial<Results>} results
 * @param {Pick<YourRun, "run" | "review"> | null} yours
 * @param {string} [name] The racer's, if the run isn't the reader's own.
 */
export function reviewCard(results, yours, name) {
  const [board, maze] = [new Board(), new KnownMaze(results.maze)];
  const turns = (yours?.review.wrong_turns ?? []).map((turn, index) => ({
    ...turn,
    look: discLook(String(index + 1), "#ff8a70"),
  }));
  board.takeShapeOf(maze);
  const scene = {
    maze,
    isReview: true,
    trail: maze.pathOf(yours?.run.route ?? ""),
    path: maze.pathOf(results.route),
    racers: turns,
  };
  board.draw(scene);
  const enlarged = new EnlargedMaze(scene);
  board.onclick = () => enlarged.open();
  const costs = turns.map(({ at, look, steps, cost_ms, plan }) => {
    const cost = `${counted(steps, "step")}, ${seconds(cost_ms)}`;
    const text = plan ? `${capitalised(plan)} cost ${cost}` : cost;
    return h("li", {}, h("button", { onclick: () => enlarged.open(at) }, tokenOf(look), text));
  });
  const article = results.difficulty === "easy" ? "An" : "A";
  const grade = results.difficulty ? `${article} ${results.difficulty} maze` : "The maze";
  const title = name ? [h("bdi", {}, name), "'s run"] : [results.stage?.title ?? grade];
  return div(
    "card review",
    div(
      "heading",
      h("h2", {}, ...title),
      button("Enlarge", () => enlarged.open(), "quiet"),
    ),
    board,
    h(
      "ul",
      { class: "legend" },
      legendItem("path", `Shortest path, ${results.route.length} steps`),
      yours && legendItem("trail", name ? "Their trail" : "Your trail"),
    ),
    note(choicesText(results, name ? "They" : "You", yours?.review)),
    ...(yours ? timeBreakdown(yours.review) : []),
    costs.length > 0 && h("h2", {}, "Wrong turns"),
    costs.length > 0 && h("ul", { class: "turns", "aria-label": "Wrong turns" }, ...costs),
    enlarged.element,
  );
}

/** A racer's own route can have more choices than the shortest, so only one count is given.
 * @param {Partial<Results>} results @param {string} who @param {Review} [review] */
function choicesText({ choices }, who, review) {
  if (!review?.choices)
    return choices === undefined ? "" : `The shortest path has ${counted(choices, "real choice")}.`;
  return `${who} met ${counted(review.choices, "real choice")}, and got ${review.right_choices} right first time.`;
}

/** Rounds each part to a hundredth of a second, so that they add up to their rounded sum.
 * @param {number[]} parts In milliseconds. One that is negative comes off those before it. */
export function roundedToAddUp(parts) {
  const total = parts.reduce((sum, ms) => sum + ms, 0);
  const rounded = (/** @type {number} */ ms) => 10 * Math.round(Math.min(ms, total) / 10);
  let sum = 0;
  return parts.map((ms) => {
    const before = rounded(sum);
    sum += Math.max(0, ms);
    return rounded(sum) - before;
  });
}

/** @param {string} kind @param {string} text */
const legendItem = (kind, text) => h("li", {}, h("i", { class: kind }), text);

/** @param {Review} review */
function timeBreakdown({ par_ms, wrong_turns, still_ms, hints_ms }) {
  if (still_ms === null) return [];
  const wrongMs = wrong_turns.reduce((sum, it) => sum + it.cost_ms, 0);
  // Hints go first, so that theirs stays a whole number of seconds.
  const [hints, par, wrong, still] = roundedToAddUp([hints_ms, par_ms, wrongMs, still_ms]);
  /** @type {[string, string, number][]} */
  const parts = [
    ["path", "Par", par],
    ["wrong", counted(wrong_turns.length, "wrong turn"), wrong],
    ["still", "Standing still", still],
    ["hints", "Hints", hints],
  ];
  const spent = parts.filter(([, , ms]) => ms > 0);
  const bar = spent.map(([kind, , ms]) => {
    const part = h("i", { class: kind });
    part.style.flexGrow = String(ms);
    return part;
  });
  const legend = spent.map(([kind, label, ms]) => legendItem(kind, `${label}: ${seconds(ms)}`));
  return [
    h("h2", {}, "Where the time went"),
    div("split", ...bar),
    h("ul", { class: "legend" }, ...legend),
  ];
}
