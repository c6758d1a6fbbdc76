// A cup between rounds: the table, what changed and what comes next. At the end, the podium.

import { card, faint, h } from "../../ui/dom.js";
import { lookOf, nameTag } from "../../ui/looks.js";
import { row, table } from "../../ui/standings.js";
import { ordinal } from "../../ui/words.js";

/** @import { CupRow } from "../../net/protocol.js" */

/** @param {import("../../net/session.js").Session} session */
export function cupCard({ room, results, players, you, isInCup }) {
  if (!room?.cup || !results?.cup) return null;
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
  const standings = table(["#", "Racer", "", "Won", "Points"], rows);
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
