// A finished race's page. It opens as one racer's time to beat. The replay and the reviews give the
// route away, so they wait until the visitor has raced it or asks.

import { withNameOf } from "../../game/ghost.js";
import { hasSeen, markSeen } from "../../net/seen_races.js";
import { api } from "../../net/server.js";
import { replaceAddress } from "../../router.js";
import { View, fill, h, refill } from "../../ui/dom.js";
import { button, card, div, note } from "../../ui/elements.js";
import { loading } from "../../ui/loading.js";
import { nameTag } from "../../ui/looks.js";
import { notifyError } from "../../ui/notice.js";
import { shareable } from "../../ui/sharing.js";
import { standingsTable } from "../../ui/standings.js";
import { dated } from "../../ui/words.js";
import { reviewCard } from "../room/review.js";
import { challengeCard } from "./challenge.js";
import { ReplayPlayer, lookIn } from "./replay.js";

/** @import { Challenge, Replay, ReviewedRun, Standing } from "../../net/protocol.js" */

export default class RaceScreen extends View {
  #challenge = h("div");
  #table = h("div");
  #share = h("div");
  #review = h("div");
  #followed = 0;
  #id;

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
  }

  connectedCallback() {
    document.title = "A time to beat · Maze Race";
    loading(this, () => this.#open());
  }

  async #open() {
    const racer = new URLSearchParams(location.search).get("racer");
    const challenge = await this.#fetchChallenge(racer);
    if (hasSeen(this.#id)) return this.#showAll(challenge);
    const reveal = () => {
      markSeen(this.#id);
      loading(this, () => this.#showAll(challenge));
    };
    const offer = await challengeCard(challenge);
    offer.append(button("Show the route instead", reveal, "quiet"));
    fill(this, div("narrow", offer));
  }

  /** @param {string | number | null} racer @returns {Promise<Challenge>} */
  #fetchChallenge(racer) {
    const query = racer === null ? "" : `?racer=${encodeURIComponent(racer)}`;
    return api(`races/${this.#id}/challenge${query}`);
  }

  /** @param {Challenge} challenge */
  async #showAll(challenge) {
    const replay = withNameOf(challenge.entry, await api(`races/${this.#id}/replay`));
    const player = new ReplayPlayer(replay);
    const standings = card(
      h("h2", {}, "Standings"),
      note(`${dated(replay.finished_at)}. Choose a racer to follow.`),
      this.#table,
      this.#share,
    );
    this.#follow(replay, player, challenge.entry.seat);
    await this.#describe(challenge);
    fill(this, div("stack", this.#challenge, player), div("stack", standings, this.#review));
  }

  /** @param {Replay} replay @param {ReplayPlayer} player @param {number} followed */
  #follow(replay, player, followed) {
    this.#followed = player.followed = followed;
    /** @param {Standing} standing */
    const name = ({ id, name, bot }) => {
      const onclick = () => {
        this.#follow(replay, player, id);
        replaceAddress(`races/${this.#id}?racer=${id}`);
        this.#fetchChallenge(id).then((it) => this.#describe(it), notifyError);
      };
      const choice = { class: "quiet", "aria-pressed": String(id === followed), "data-key": id };
      return h("button", { ...choice, onclick }, nameTag(lookIn(replay, id), name, bot));
    };
    refill(this.#table, standingsTable(replay.standings, name, followed));
  }

  /** Shows all that is about one racer, unless another has been chosen meanwhile.
   * @param {Challenge} challenge */
  async #describe(challenge) {
    const { seat, name } = challenge.entry;
    const offer = await challengeCard(challenge);
    if (seat !== this.#followed) return;
    fill(this.#challenge, offer);
    fill(this.#share, h("h2", {}, "Send this race"), ...shareable(challenge.share, "Copy result"));
    loading(this.#review, async () => {
      /** @type {ReviewedRun} */
      const reviewed = await api(`races/${this.#id}/review?racer=${seat}`);
      if (seat === this.#followed) fill(this.#review, reviewCard(reviewed, reviewed, name));
    });
  }
}

customElements.define("race-screen", RaceScreen);
