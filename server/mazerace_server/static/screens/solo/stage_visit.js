// One stay on a stage, over any number of tries: its ghost, the latest finish, and the map.

import { Ghost, fetchGhost, ghostName } from "../../game/ghost.js";
import { fetchMap, fetchPlace, fetchStage, stageAfter, stageIn } from "../../net/campaign.js";
import { markSeen } from "../../net/seen_races.js";
import { notifyError } from "../../ui/notice.js";
import { hasFinishedOnce } from "../room/lesson.js";

/** @import { CampaignMap, Results, StageDetail, Standing, YourRun } from "../../net/protocol.js" */
/** @typedef {{results: Results, yourRun: YourRun, yours: Standing, rival: Ghost | null,
 *   bestMs: number | null}} Finish The rival and the best are those that the run began with. */

export class StageVisit {
  /** @type {StageDetail | null} */ detail = null;
  /** @type {Finish | null} */ finish = null;
  /** @type {number | null} On the board. */ place = null;
  /** @type {Ghost | null} */ #best = null;
  /** @type {Ghost | null} Somebody else's run, until it has been beaten. */ #rival = null;
  #mapOnArrival;
  #rivalName;

  /** @param {string} id @param {string | null} rivalName @param {CampaignMap | null} map */
  constructor(id, rivalName, map = null) {
    this.id = id;
    this.#rivalName = rivalName;
    this.map = this.#mapOnArrival = map;
  }

  /** Throws Refused if there is no such stage. Without the records, it can still be raced. */
  async load() {
    if (this.detail) return;
    const [detail, rival] = await Promise.all([
      fetchStage(this.id),
      this.#rivalName ? fetchGhost(this.#rivalName).catch(notifyError) : null,
      this.#loadBest().catch(notifyError),
    ]);
    this.#rival = rival ?? null;
    this.detail = detail;
  }

  async #loadBest() {
    this.map = this.#mapOnArrival ??= await fetchMap();
    const best = stageIn(this.map, this.id)?.best;
    if (best) this.#best = await fetchGhost(ghostName(best));
  }

  get ghost() {
    return this.#rival ?? this.#best;
  }

  get rival() {
    return this.#rival;
  }

  /** The best medal that has been won here. */
  get medal() {
    return this.map && stageIn(this.map, this.id)?.best?.medal;
  }

  get next() {
    return this.map && this.detail && stageAfter(this.map, this.detail.stage);
  }

  /** Whether going on is the likelier choice than trying again. */
  get leadsOn() {
    return Boolean(this.next && this.finish?.yourRun.medal && !this.#rival);
  }

  /** Those that the medals of this visit have opened. */
  get openedChapters() {
    const before = this.#mapOnArrival?.chapters;
    return (
      this.map?.chapters.filter((it, index) => it.is_open && before?.[index].is_open === false) ??
      []
    );
  }

  /** Takes effect at once, and resolves when the map has caught up. The same results may come twice.
   * @param {Results} results @param {YourRun} yourRun */
  async noteResults(results, yourRun) {
    const yours = results.standings.find(({ id }) => id === yourRun.run.id);
    if (!yours || results.stage?.id !== this.id) return;
    if (this.finish?.results.race === results.race) {
      if (this.finish.results.saved === results.saved) return;
      this.finish = { ...this.finish, results, yourRun };
    } else {
      const [rival, bestMs] = [this.#rival, this.#best?.timeMs ?? null];
      this.finish = { results, yourRun, yours, rival, bestMs };
      markSeen(results.race);
      if (rival) markSeen(rival.race);
      if (rival?.losesTo(yours.time_ms)) this.#rival = null;
      if (!yours.time_ms) return;
      hasFinishedOnce.set("yes");
      if (this.#best?.losesTo(yours.time_ms) ?? true) this.#best = new Ghost(results, yourRun.run);
    }
    // The results give a place only for a new best.
    const newPlace = results.outcomes.find(({ id }) => id === yours.id)?.stage_place;
    this.place = newPlace ?? this.place;
    [this.map, this.place] = await Promise.all([
      fetchMap().catch(() => this.map),
      newPlace ?? fetchPlace(this.id).catch(() => this.place),
    ]);
  }
}
