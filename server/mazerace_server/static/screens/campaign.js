// The campaign's map: its chapters, your medals, and what opens next.

import { allStages, fetchMap } from "../net/campaign.js";
import { address } from "../net/server.js";
import { campaignButton } from "../ui/campaign_button.js";
import { View, fill, h } from "../ui/dom.js";
import { button, buttons, card, div, faint, note } from "../ui/elements.js";
import { errorCard, loading } from "../ui/loading.js";
import { MEDALS, medalPips, medalsHeld } from "../ui/medals.js";
import { enterChapterCup, makesRooms } from "../ui/new_room.js";
import { stagePicture } from "../ui/stage_picture.js";
import { counted, seconds } from "../ui/words.js";

/** @import { CampaignMap, MapChapter, MapStage } from "../net/protocol.js" */

export default class CampaignScreen extends View {
  connectedCallback() {
    document.title = "Campaign · Maze Race";
    this.className = "stack";
    if (makesRooms) loading(this, async () => this.#show(await fetchMap()));
    else fill(this, errorCard("This server has only one room, so it has no campaign."));
  }

  /** @param {CampaignMap} map */
  #show(map) {
    const chapters = map.chapters.map((it, index) =>
      it.is_open ? openChapter(it, index + 1, map) : closedChapter(it, index + 1, map),
    );
    fill(this, summary(map), ...chapters);
    // The router scrolls to the top before the map has come, so this has the last word.
    this.querySelector(".suggested")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {CampaignMap} map */
function summary(map) {
  const total = MEDALS.length * allStages(map).length;
  const next = map.chapters.find(({ is_open }) => !is_open);
  const opens =
    next && `${counted(next.medals_needed - map.medals, "more medal")} to open ${next.title}. `;
  const text = h(
    "div",
    {},
    div("heading", h("h1", {}, "Campaign"), h("b", {}, `${map.medals}/${total} medals`)),
    note(opens, "Silver counts as two, and gold as three."),
  );
  return div("card summary", text, buttons(campaignButton(Promise.resolve(map))));
}

/** @param {MapChapter} chapter @param {number} number @param {CampaignMap} map */
function openChapter(chapter, number, { suggested }) {
  const { title, about, stages } = chapter;
  const held = stages.reduce((sum, { best }) => sum + medalsHeld(best?.medal), 0);
  const count = faint(`${held}/${MEDALS.length * stages.length}`);
  return card(
    div("heading", h("h2", {}, `${number}. ${title}`), count),
    note(about),
    h("ol", { class: "stages" }, ...stages.map((it) => stageTile(it, it.stage.id === suggested))),
    button("Race this chapter with friends", () => enterChapterCup(chapter), "quiet"),
  );
}

/** @param {MapChapter} chapter @param {number} number @param {CampaignMap} map */
function closedChapter({ title, about, medals_needed }, number, { medals }) {
  const needed = counted(medals_needed - medals, "more medal");
  return h(
    "section",
    { class: "card closed" },
    div("heading", h("h2", {}, `${number}. ${title}`), faint(needed)),
    note(about),
    h("progress", { value: medals, max: medals_needed, "aria-label": `Medals to open ${title}` }),
  );
}

/** @param {MapStage} entry @param {boolean} isSuggested */
function stageTile({ stage, best }, isSuggested) {
  const link = h(
    "a",
    { href: address(`campaign/${stage.id}`), class: isSuggested && "suggested" },
    stagePicture(stage.id),
    h("b", {}, stage.title),
    medalPips(best?.medal),
    h("small", {}, isSuggested ? "Up next" : best ? seconds(best.time_ms) : "\u00a0"),
  );
  return h("li", {}, link);
}

customElements.define("campaign-screen", CampaignScreen);
