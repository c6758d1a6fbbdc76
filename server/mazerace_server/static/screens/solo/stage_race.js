// The race on a stage. In place of standings, it has the stage's title and the time to beat.

import { h } from "../../ui/dom.js";
import { MEDALS, medalTime, medalsHeld } from "../../ui/medals.js";
import { capitalised, seconds } from "../../ui/words.js";
import { RacePanel } from "../room/race_panel.js";

/** @import { Race } from "../../game/race.js" */
/** @import { Session } from "../../net/session.js" */
/** @import { StageVisit } from "./stage_visit.js" */

export class StageRace extends RacePanel {
  leavesTo = "campaign";

  /** @param {Session} session @param {Race} race @param {StageVisit} visit */
  constructor(session, race, visit) {
    const { ghost } = visit;
    super(session, race, ghost?.belongsOn(race.start.maze) ? ghost : null);
    this.append(stageHeading(visit));
  }
}

/** @param {StageVisit} visit */
export function stageHeading(visit) {
  const title = h("h1", {}, visit.detail?.stage.title);
  return h("div", { class: "stage-heading" }, title, h("small", {}, ...aim(visit)));
}

/** A first try is for finding the way, so it has no time to beat. @param {StageVisit} visit */
function aim({ detail, rival, ghost, medal }) {
  if (rival?.timeMs) return ["Beat ", h("bdi", {}, rival.run.name), `'s ${seconds(rival.timeMs)}`];
  if (!detail || !ghost?.timeMs) return [detail?.stage.about];
  const [best, wanted] = [`Best ${seconds(ghost.timeMs)}`, MEDALS[medalsHeld(medal)]];
  return [best, wanted && ` · ${capitalised(wanted)} ${medalTime(detail.stage.medals_ms[wanted])}`];
}

customElements.define("stage-race", StageRace);
