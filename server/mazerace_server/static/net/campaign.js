// The campaign's stages, and how far this browser's player has got.

import { playerId } from "./identity.js";
import { api } from "./server.js";

/** @import { CampaignMap, StageDetail, StageSummary } from "./protocol.js" */

export const FIRST_STAGE = "first-steps";

/** @type {Map<string, StageDetail>} A stage never changes. */
const details = new Map();

/** @returns {Promise<CampaignMap>} */
export const fetchMap = async () => api(`players/${await playerId()}/campaign`);

/** @param {string} id @returns {Promise<StageDetail>} */
export async function fetchStage(id) {
  const detail = details.get(id) ?? (await api(`stages/${id}`));
  details.set(id, detail);
  return detail;
}

/** Of this player's best run on the stage's board. @param {string} id @returns {Promise<number | null>} */
export async function fetchPlace(id) {
  const { you } = await api(`boards/stages/${id}?limit=1&player=${await playerId()}`);
  return you?.rank ?? null;
}

/** @param {CampaignMap} map */
export const allStages = ({ chapters }) => chapters.flatMap(({ stages }) => stages);

/** @param {CampaignMap} map @param {string | null} id */
export const stageIn = (map, id) => allStages(map).find(({ stage }) => stage.id === id);

/** @param {CampaignMap} map @param {StageSummary} stage */
export const chapterOf = ({ chapters }, { chapter }) => chapters[chapter - 1];

/** The stage that follows or, if its chapter is closed, another that is worth playing.
 * @param {CampaignMap} map @param {StageSummary} stage */
export function stageAfter(map, { id, following }) {
  const next = stageIn(map, following)?.stage;
  if (next && chapterOf(map, next).is_open) return next;
  return map.suggested === id ? undefined : stageIn(map, map.suggested)?.stage;
}
