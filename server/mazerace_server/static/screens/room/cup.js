// A cup between rounds: the table, what changed and what comes next. At the end, the podium.

import { h } from "../../ui/dom.js";
import { card, div, faint, note } from "../../ui/elements.js";
import { discLook, nameTag, racerLook, tokenOf } from "../../ui/looks.js";
import { row, table } from "../../ui/standings.js";
import { ordinal } from "../../ui/words.js";

/** @import { CupRow } from "../../net/protocol.js" */

const RULES =
  "Places earn 10, 8, 6, 5, 4, 3 and 2 points, and any other finish 1. " +
  "If points are level, the best single round wins, then the next best, and then the latest.";

/** @param {import("../../net/session.js").Session} session */
export function cupCard({ room, results, you, hasRoundsLeft }) {
  if (!room?.cup || !results?.cup?.table.length) return null;
  const rows = results.cup.table.map((entry, index) => {
    const { id, name, bot, points, gained, moved } = entry;
    const tag = nameTag(lookIn(entry), name, bot);
    const won = gained ? `+${gained}` : "";
    return row([index + 1, tag, movedArrow(moved), won, h("b", {}, points)], id === you);
  });
  const standings = div(
    "long",
    table(["#", "Racer", "", "Round", "Points"], rows),
    note(h("small", {}, RULES)),
  );
  if (hasRoundsLeft)
    return card(
      h("h1", {}, `The cup after round ${room.cup.round} of ${room.cup.rounds}`),
      h("p", {}, faint("Next: "), room.about),
      standings,
    );
  const [winner] = results.cup.table;
  const heading =
    winner.id === you
      ? h("h1", { class: "won" }, "You win the cup!")
      : h("h1", {}, h("bdi", {}, winner.name), " wins the cup!");
  return card(heading, podium(results.cup.table), standings);
}

/** A racer who has left has no look, since another may have taken it. @param {CupRow} row */
const lookIn = ({ look }) => (look === null ? discLook("–") : racerLook(look));

/** @param {number} places Gained in the last round, or lost if negative. */
function movedArrow(places) {
  if (!places) return "";
  const [style, way, arrow] = places > 0 ? ["good", "up", "▲"] : ["warning", "down", "▼"];
  return h(
    "span",
    { class: style, role: "img", "aria-label": `${way} ${Math.abs(places)}` },
    arrow,
  );
}

/** @param {CupRow[]} best */
function podium(best) {
  const steps = ["gold", "silver", "bronze"].map(
    (medal, index) =>
      best[index] &&
      h(
        "li",
        {},
        tokenOf(lookIn(best[index])),
        h("bdi", {}, best[index].name),
        h("b", { class: medal }, ordinal(index + 1)),
      ),
  );
  return h("ol", { class: "podium" }, ...steps);
}
