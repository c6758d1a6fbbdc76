// The results: who won and the standings, a cup's table, and the review.

import { address } from "../../net/server.js";
import { View, fill, h, whenChanged } from "../../ui/dom.js";
import { button, card, div, note } from "../../ui/elements.js";
import { lookOf, medalTag, nameTag } from "../../ui/looks.js";
import { shareable } from "../../ui/sharing.js";
import { standingsTable } from "../../ui/standings.js";
import { counted, ordinal } from "../../ui/words.js";
import { cupCard } from "./cup.js";
import { ghostResult } from "./ghost_result.js";
import { ReadyBar } from "./ready_bar.js";
import { reviewCard } from "./review.js";

/** @import { Ghost } from "../../game/ghost.js" */
/** @import { Results, Standing } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class ResultsPanel extends View {
  #cup = div("stack");
  #table = h("div");
  #changed = whenChanged();
  #session;
  #results;
  #bar;

  /**
   * @param {Session} session @param {Results} results @param {() => void} showLobby
   * @param {Ghost | null} ghost
   */
  constructor(session, results, showLobby, ghost) {
    super();
    this.#session = session;
    this.#results = results;
    const yours = results.standings.find(({ id }) => id === session.you);
    const label = () => {
      if (session.hasRoundsLeft) return "Ready";
      return (session.room?.settings.rounds ?? 1) > 1 ? "New cup" : "Rematch";
    };
    // The replay opens in a new tab, since leaving this page gives up the seat.
    const href = address(`races/${results.race}`);
    const replay = results.saved && h("a", { class: "button", href, target: "_blank" }, "Replay");
    this.#bar = new ReadyBar(session, label, button("Lobby", showLobby), replay);
    const share = session.yourRun?.share;
    const ghostTime = ghost && ghostResult(ghost, yours);
    const race = card(
      verdict(results.standings, yours),
      h("p", { class: "tags" }, ...outcomeTags(session, results)),
      yours?.finished && note(nextMedalText(results, yours, session.yourRun?.medal ?? null)),
      this.#bar,
      this.#table,
      ghostTime,
      ...(share ? shareable(share, "Copy result") : []),
    );
    this.className = "columns";
    fill(this, div("stack", this.#cup, race), reviewCard(results, session.yourRun));
  }

  update() {
    const session = this.#session;
    this.#bar.update();
    const whoIsReady = session.room?.players.map(({ ready }) => ready);
    if (!this.#changed(session.room?.cup, session.room?.about, whoIsReady)) return;
    fill(this.#cup, cupCard(session));
    fill(this.#table, resultsTable(session, this.#results));
  }
}

/** @param {Session} session @param {Results} results */
export function resultsTable({ players, you }, { standings }) {
  /** @param {Standing} standing */
  const name = ({ id, name, bot, hints }) => {
    const tag = nameTag(lookOf(players.get(id), you), name, bot);
    if (hints) tag.append(h("small", {}, counted(hints, "hint")));
    if (!bot && players.get(id)?.ready) tag.append(h("small", { class: "good" }, "ready"));
    return tag;
  };
  return standingsTable(standings, name, you);
}

/** @param {Standing[]} standings @param {Standing} [yours] */
export function verdict(standings, yours) {
  const [first] = standings;
  if (!yours && first.finished) return h("h1", {}, h("bdi", {}, first.name), " wins");
  if (!yours) return h("h1", {}, "Nobody finished");
  if (!yours.finished) return h("h1", {}, "You didn't finish");
  if (standings.length === 1) return h("h1", {}, "Finished!");
  const tied = standings.filter((it) => it.time_ms === first.time_ms && it.steps === first.steps);
  if (tied.length > 1 && tied.includes(yours)) return h("h1", {}, "A dead heat!");
  if (yours === first) return h("h1", { class: "won" }, "You win!");
  return h("h1", {}, `You came ${ordinal(yours.place)}`);
}

/** @param {Results} results @param {Standing} yours @param {string | null} medal */
function nextMedalText({ medal_scores: { gold, silver, bronze } }, { score, hints }, medal) {
  if (medal === "gold") return "";
  if (medal !== "silver")
    return `You scored ${score}. ${medal ? `Silver takes ${silver}` : `Bronze takes ${bronze}`}.`;
  if (score < gold)
    return `You scored ${score}. Gold takes ${gold}, with no hints and few wrong choices.`;
  return `${score} is enough for gold, which also takes ${hints ? "no hints" : "fewer wrong choices"}.`;
}

/** @param {Session} session @param {Results} results */
function outcomeTags({ you, yourRun }, results) {
  const outcome = results.outcomes.find(({ id }) => id === you);
  const change = outcome?.rating_change ?? 0;
  const texts = [
    outcome?.personal_best && "Personal best",
    outcome?.daily_place && `${ordinal(outcome.daily_place)} on today's board`,
    outcome?.rating && `Rating ${outcome.rating} (${change < 0 ? "" : "+"}${change})`,
    !results.saved && (results.waiting ? "Waiting to be saved" : "Not saved"),
  ];
  return [
    medalTag(yourRun?.medal ?? null),
    ...texts.filter(Boolean).map((text) => h("span", { class: "tag" }, text)),
  ];
}

customElements.define("race-results", ResultsPanel);
