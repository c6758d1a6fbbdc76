// Where a race was lost: the maze with each wrong turn on it, and the split of the time.

import { Board } from "../../game/board.js";
import { KnownMaze } from "../../game/known_maze.js";
import { h } from "../../ui/dom.js";
import { card, div } from "../../ui/elements.js";
import { tokenOf } from "../../ui/looks.js";
import { capitalised, counted, seconds } from "../../ui/words.js";

/** @import { Results, Review, YourRun } from "../../net/protocol.js" */

const MOST_LISTED = 12;

/** @param {Results} results @param {YourRun | null} yours */
export function reviewCard(results, yours) {
  const [board, maze] = [new Board(), new KnownMaze(results.maze)];
  const turns = (yours?.review.wrong_turns ?? []).map((turn, index) => ({
    ...turn,
    look: { glyph: String(index + 1), colour: "#ff8a70" },
  }));
  board.takeShapeOf(maze);
  board.draw({
    maze,
    trail: maze.pathOf(yours?.run.route ?? ""),
    path: maze.pathOf(results.route),
    racers: turns,
  });
  const costliest = [...turns].sort((a, b) => b.cost_ms - a.cost_ms).slice(0, MOST_LISTED);
  const listed = turns.filter((turn) => costliest.includes(turn));
  const costs = listed.map(({ look, steps, cost_ms, plan }) => {
    const cost = `${counted(steps, "step")}, ${seconds(cost_ms)}`;
    return h("li", {}, tokenOf(look), plan ? `${capitalised(plan)} cost ${cost}` : cost);
  });
  const choicesText = yours?.review.choices
    ? ` You met ${yours.review.choices}, and got ${yours.review.right_choices} right first time.`
    : "";
  const article = results.difficulty === "easy" ? "An" : "A";
  const grade = results.difficulty ? `${article} ${results.difficulty} maze` : "A maze";
  return card(
    h(
      "p",
      {},
      h("b", {}, `${grade} with ${counted(results.choices, "real choice")}.`),
      choicesText,
    ),
    board,
    h(
      "ul",
      { class: "legend" },
      legendItem("path", `Shortest path, ${results.shortest} steps`),
      yours && legendItem("trail", "Your trail"),
    ),
    costs.length > 0 &&
      h(
        "ul",
        { class: "legend", "aria-label": "Wrong turns" },
        ...costs,
        turns.length > listed.length && h("li", {}, `and ${turns.length - listed.length} smaller`),
      ),
    ...(yours ? timeBreakdown(yours.review) : []),
  );
}

/** @param {string} kind @param {string} text */
const legendItem = (kind, text) => h("li", {}, h("i", { class: kind }), text);

/** @param {Review} review */
function timeBreakdown({ par_ms, wrong_turns, still_ms, hints_ms }) {
  if (still_ms === null) return [];
  const wrongMs = wrong_turns.reduce((sum, it) => sum + it.cost_ms, 0);
  /** @type {[string, string, number][]} */
  const parts = [
    ["path", "Par", par_ms],
    ["wrong", counted(wrong_turns.length, "wrong turn"), wrongMs],
    ["still", "Standing still", still_ms],
    ["hints", "Hints", hints_ms],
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
