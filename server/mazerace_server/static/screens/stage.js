// A stage's page: its maze, its medal times, your best, its board, and the ways to race it.

import { Board } from "../game/board.js";
import { KnownMaze } from "../game/known_maze.js";
import { chapterOf, fetchMap, fetchStage, stageIn } from "../net/campaign.js";
import { playerId } from "../net/identity.js";
import { address, api } from "../net/server.js";
import { go } from "../router.js";
import { boardCard } from "../ui/board_card.js";
import { View, fill, h } from "../ui/dom.js";
import { button, buttons, card, div, note } from "../ui/elements.js";
import { errorCard, loading } from "../ui/loading.js";
import { medalPips, medalTimes } from "../ui/medals.js";
import { enterChapterCup, enterNewRoom, makesRooms } from "../ui/new_room.js";
import { sendButton } from "../ui/sharing.js";
import { coveredMaze } from "../ui/stage_picture.js";
import { counted, seconds } from "../ui/words.js";

/** @import { CampaignMap, MazeData, StageDetail } from "../net/protocol.js" */

export default class StageScreen extends View {
  #id;

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
  }

  connectedCallback() {
    this.className = "columns";
    loading(this, () =>
      this.#show().catch((why) => {
        if (why.code !== "no_stage") throw why;
        const map = h("a", { class: "button primary", href: address("campaign") }, "Map");
        fill(this, errorCard("There is no such stage. They are all on the map.", map));
      }),
    );
  }

  async #show() {
    const [detail, map] = await Promise.all([fetchStage(this.#id), makesRooms ? fetchMap() : null]);
    const { stage, maze } = detail;
    if (this.signal.aborted) return;
    document.title = `${stage.title} · Maze Race`;
    if (map) return fill(this, ...(await cardsFor(detail, map)));
    const why = note("This server has only one room. Its host can choose this stage there.");
    const title = h("h1", {}, stage.title);
    fill(this, card(title, note(stage.about), picture(maze), medalTimes(stage.medals_ms), why));
  }
}

/** @param {StageDetail} detail @param {CampaignMap} map */
async function cardsFor({ stage, maze }, map) {
  const [chapter, best] = [chapterOf(map, stage), stageIn(map, stage.id)?.best];
  const boardPath = `boards/stages/${stage.id}?limit=10&player=${await playerId()}`;
  const [{ share }, board] = await Promise.all([
    api(best ? `races/${best.race}/challenge?racer=${best.seat}` : `stages/${stage.id}/share`),
    boardCard(boardPath, null, { heading: "Medal", of: ({ medal }) => medalPips(medal) }),
  ]);
  // After a reload in mid-challenge, the address still names the ghost.
  const hasGhost = new URLSearchParams(location.search).has("ghost");
  const play = () => go(`campaign/${stage.id}${location.search}`, "race");
  const short = counted(chapter.medals_needed - map.medals, "more medal");
  const about = card(
    h("a", { class: "back", href: address("campaign") }, `‹ Map: ${chapter.title}`),
    div("heading", h("h1", {}, stage.title), best && h("b", {}, `Best ${seconds(best.time_ms)}`)),
    note(stage.about),
    picture(maze),
    medalTimes(stage.medals_ms, best?.medal),
    buttons(
      button(hasGhost ? "Race the ghost" : "Play", play, "primary big"),
      sendButton("Share", share),
    ),
    buttons(
      button("Race it with friends", () => enterNewRoom({ stage: stage.id }, "join")),
      button("Chapter as a cup", () => enterChapterCup(chapter)),
    ),
    !chapter.is_open &&
      note(`Your map opens this chapter with ${short}. A run here counts all the same.`),
  );
  return [about, board];
}

/** @param {MazeData | null} layout */
function picture(layout) {
  if (!layout) return coveredMaze();
  const board = new Board();
  board.draw({ maze: new KnownMaze(layout) });
  return board;
}

customElements.define("stage-screen", StageScreen);
