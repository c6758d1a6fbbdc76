// A cup between rounds: the table, what changed and what comes next. At the end, the podium.

import { card, faint, h } from "../../ui/dom.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { row, table } from "../../ui/standings.js";
import { ordinal } from "../../ui/words.js";

/** @import { CupRow } from "../../net/protocol.js" */

const RULES =
  "Places earn 10, 8, 6, 5, 4, 3 and 2 points, and any other finish 1. " +
  "Ties go to the better best round, then the second best, and at last to the later round.";

/** @param {import("../../net/session.js").Session} session */
export function cupCard({ room, results, players, you, isInCup }) {
  if (!room?.cup || !results?.cup?.table.length) return null;
  const rows = results.cup.table.map(({ id, name, bot, points, gained, moved }, index) => {
    const label = `${moved > 0 ? "up" : "down"} ${Math.abs(moved)}`;
    const change = moved
      ? h(
          "span",
          { class: moved > 0 ? "good" : "warning", role: "img", "aria-label": label },
          moved > 0 ? "▲" : "▼",
        )
      : "";
    return row(
      [
        index + 1,
        nameTag(lookOf(players.get(id), you), name, bot),
        change,
        gained ? `+${gained}` : "",
        h("b", {}, points),
      ],
      id === you,
    );
  });
  const standings = h(
    "div",
    { class: "long" },
    table(["#", "Racer", "", "Won", "Points"], rows),
    h("p", { class: "faint" }, h("small", {}, RULES)),
  );
  if (isInCup)
    return card(
      h("h1", {}, `The cup after round ${room.cup.round} of ${room.cup.rounds}`),
      h("p", {}, faint("Next: "), room.about),
      standings,
    );
  const [winner] = results.cup.table;
  const heading =
    winner.id === you
      ? h("h1", {}, "You win the cup!")
      : h("h1", {}, h("bdi", {}, winner.name), " wins the cup!");
  return card(heading, podium(results.cup.table), standings);
}

/** @param {CupRow[]} best */
function podium(best) {
  const steps = ["gold", "silver", "bronze"].map(
    (medal, index) =>
      best[index] &&
      h("li", {}, h("bdi", {}, best[index].name), h("b", { class: medal }, ordinal(index + 1))),
  );
  return h("ol", { class: "podium" }, ...steps);
}
