// A cup between rounds: the table, what changed and what comes next. At the end, the podium.

import { h } from "../../ui/dom.js";
import { card, div, faint, note } from "../../ui/elements.js";
import { discLook, nameTag, racerLook, tokenOf } from "../../ui/looks.js";
import { rankedTable, row, table } from "../../ui/standings.js";
import { teamPoints, teamShape, teamTag } from "../../ui/teams.js";
import { counted, ordinal } from "../../ui/words.js";

/** @import { CupRow, CupTable, TeamRow } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const POINTS_RULES = {
  places: "Places earn 10, 8, 6, 5, 4, 3 and 2 points, and any other finish 1.",
  score: "Each round adds your score.",
};
const TIE_RULE =
  "If points are level, the best single round wins, then the next best, and then the latest.";
const TEAM_RULE = "Each round gives a team the average of its racers' points.";

/** @param {Session} session */
export function cupCard(session) {
  const { room, results, you, hasRoundsLeft } = session;
  if (!room?.cup || !results?.cup?.table.length) return null;
  const { cup } = results;
  /** @param {CupRow} entry */
  const cells = (entry) => {
    const { rank, points, gained, moved } = entry;
    const won = gained ? `+${gained}` : "";
    return [rank, entrantTag(session, entry), movedArrow(moved), won, h("b", {}, points)];
  };
  const rules = [POINTS_RULES[room.settings.points], TIE_RULE, cup.teams.length ? TEAM_RULE : ""];
  const yours = cup.table.find(({ id }) => id === you);
  const standings = [
    yours && cup.entrants > 3 && h("p", { class: "mine" }, ownPlaceText(yours, cup)),
    teamsTable(session, cup),
    div("", rankedTable(["#", "Racer", "", "Round", "Points"], cup.table, cells, you)),
    note(h("small", {}, rules.join(" "))),
  ];
  const next = h("p", {}, faint("Next: "), room.about);
  return card(cupHeading(session, cup), hasRoundsLeft ? next : podium(cup.table), ...standings);
}

/** In teams, it is a team that wins. @param {Session} session @param {CupTable} cup */
export function cupHeading(session, cup) {
  const { room, me, hasRoundsLeft } = session;
  const [[winner], teams] = [cup.table, cup.teams];
  if (hasRoundsLeft)
    return h("h1", {}, `The cup after round ${room?.cup?.round} of ${room?.cup?.rounds}`);
  const best = teams.filter((it) => teamPlace(it, teams) === 1);
  if (best.length) {
    const names = new Intl.ListFormat("en-GB").format(best.map(({ name }) => name));
    const style = best.some(({ team }) => team === ownTeam(session, cup)) && "won";
    return h("h1", { class: style }, `${names} ${best.length > 1 ? "share" : "win"} the cup!`);
  }
  if (winner.id === me?.id) return h("h1", { class: "won" }, "You win the cup!");
  return h("h1", {}, h("bdi", {}, winner.name), " wins the cup!");
}

/** Once a cup is over the teams may be dealt again, so yours is the one that you raced for.
 * @param {Session} session @param {CupTable} cup */
const ownTeam = ({ me, you, hasRoundsLeft }, { table }) =>
  (hasRoundsLeft ? me : table.find(({ id }) => id === you))?.team;

/** Teams with level points share a place. @param {TeamRow} team @param {TeamRow[]} teams */
export const teamPlace = ({ points }, teams) => 1 + teams.findIndex((it) => it.points === points);

/** @param {CupRow} yours @param {CupTable} cup */
const ownPlaceText = ({ rank, points }, { entrants }) =>
  `You are ${ordinal(rank)} of ${entrants}, with ${counted(points, "point")}.`;

/** @param {Session} session @param {CupTable} cup */
function teamsTable(session, cup) {
  const { teams } = cup;
  const rows = teams.map((it) => {
    const [team, points] = [session.teamOf(it), h("b", {}, teamPoints(it.points))];
    const won = it.gained ? `+${teamPoints(it.gained)}` : "";
    const cells = [teamPlace(it, teams), team ? teamTag(team) : it.name, won, points];
    return row(cells, it.team === ownTeam(session, cup));
  });
  return rows.length > 0 && table(["#", "Team", "Round", "Points"], rows);
}

/** @param {Session} session @param {CupRow} entry */
export function entrantTag(session, entry) {
  const [tag, team] = [nameTag(lookIn(entry), entry.name, entry.bot), session.teamOf(entry)];
  if (team) tag.append(teamShape(team));
  return tag;
}

/** A racer who has left has no look, since another may have taken it. @param {CupRow} row */
const lookIn = ({ look }) => (look === null ? discLook("–") : racerLook(look));

/** @param {number} places Gained in the last round, or lost if negative. */
export function movedArrow(places) {
  if (!places) return "";
  const [style, way, arrow] = places > 0 ? ["good", "up", "▲"] : ["warning", "down", "▼"];
  return h(
    "span",
    { class: style, role: "img", "aria-label": `${way} ${Math.abs(places)}` },
    arrow,
  );
}

/** @param {CupRow[]} best */
export function podium(best) {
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
