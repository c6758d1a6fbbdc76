// The one press that starts the campaign, or goes on with it.

import { FIRST_STAGE, allStages, stageIn } from "../net/campaign.js";
import { go } from "../router.js";
import { setText } from "./dom.js";
import { button } from "./elements.js";

/** @import { CampaignMap } from "../net/protocol.js" */

/** It can be pressed before the map has come. @param {Promise<CampaignMap | null>} coming */
export function campaignButton(coming) {
  const play = async () => {
    const map = await coming;
    const stage = map ? map.suggested : FIRST_STAGE;
    if (made.isConnected) go(stage ? `campaign/${stage}` : "campaign", stage ? "race" : undefined);
  };
  const made = button("Play now", play, "primary big");
  coming.then((map) => {
    if (!map || !allStages(map).some(({ best }) => best)) return;
    const title = stageIn(map, map.suggested)?.stage.title;
    setText(made, title ? `Continue: ${title}` : "Every gold is yours");
  });
  return made;
}
