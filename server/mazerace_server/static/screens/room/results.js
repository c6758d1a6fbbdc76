// The results: the verdict and the standings, a cup's table, and the review.

import { address } from "../../net/server.js";
import { View, button, card, fill, h, whenChanged } from "../../ui/dom.js";
import { lookOf, medalTag, nameTag } from "../../ui/looks.js";
import { shareable } from "../../ui/sharing.js";
import { standingsTable } from "../../ui/standings.js";
import { counted, ordinal, seconds } from "../../ui/words.js";
import { cupCard } from "./cup.js";
import { ReadyBar } from "./ready_bar.js";
import { reviewCard } from "./review.js";

/** @import { RecordedRun } from "../../game/recorded_run.js" */
/** @import { Results, Standing } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class ResultsPanel extends View {
  #cup = h("div", { class: "stack" });
  #table = h("div");
  #changed = whenChanged();
  #session;
  #results;
  #bar;

  /**
   * @param {Session} session @param {Results} results @param {() => void} showLobby
   * @param {RecordedRun | null} ghost
   */
  constructor(session, results, showLobby, ghost) {
    super();
    this.#session = session;
    this.#results = results;
    const yours = results.standings.find(({ id }) => id === session.you);
    const label = () =>
      session.isInCup ? "Ready" : (session.room?.settings.rounds ?? 1) > 1 ? "New cup" : "Rematch";
    // In a tab of its own, since leaving this page gives up the seat.
    const replay = results.saved
      ? [
          h(
            "a",
            { class: "button", href: address(`races/${results.race}`), target: "_blank" },
            "Replay",
          ),
        ]
      : [];
    this.#bar = new ReadyBar(session, label, button("Lobby", showLobby), ...replay);
    const share = session.yourRun?.share;
    const haunted =
      ghost &&
      h(
        "p",
        { class: "faint" },
        "The ghost of ",
        h("bdi", {}, ghost.run.name),
        ` ran for ${seconds(ghost.length)}.`,
      );
    const race = card(
      verdict(results.standings, yours),
      h("p", { class: "honours" }, ...honours(session, results)),
      this.#bar,
      this.#table,
      haunted,
      ...(share ? shareable(share, "Copy result") : []),
    );
    this.className = "columns";
    fill(this, h("div", { class: "stack" }, this.#cup, race), reviewCard(results, session.yourRun));
  }

  update() {
    const session = this.#session;
    this.#bar.update();
    if (
      !this.#changed(
        session.room?.cup,
        session.room?.about,
        session.room?.players.map(({ ready }) => ready),
      )
    )
      return;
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
  if (!yours)
    return first.finished
      ? h("h1", {}, h("bdi", {}, first.name), " wins")
      : h("h1", {}, "Nobody finished");
  if (!yours.finished) return h("h1", {}, "You didn't finish");
  if (standings.length === 1) return h("h1", {}, "Finished!");
  const level = standings.filter((it) => it.time_ms === first.time_ms && it.steps === first.steps);
  if (level.length > 1 && level.includes(yours)) return h("h1", {}, "A dead heat!");
  return h(
    "h1",
    { class: yours === first && "won" },
    yours === first ? "You win!" : `You came ${ordinal(yours.place)}`,
  );
}

/** @param {Session} session @param {Results} results */
function honours({ you, yourRun }, results) {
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
