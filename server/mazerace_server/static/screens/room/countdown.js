// The countdown, with what a newcomer needs to know. It is laid out like the race, so that the
// start and the goal are shown where they are about to be.

import { Board } from "../../game/board.js";
import { KnownMaze } from "../../game/known_maze.js";
import { SPRITE_OF_KIND } from "../../game/piece_sprites.js";
import { stored } from "../../net/identity.js";
import { View, fill, h, setText, whenChanged } from "../../ui/dom.js";
import { div, note } from "../../ui/elements.js";
import { icon } from "../../ui/icons.js";
import { lookOf, tokenOf } from "../../ui/looks.js";
import { play } from "../../ui/sound.js";
import { steeringText } from "./lesson.js";
import { dailyTryText } from "./ready_bar.js";

/** @import { Preview } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const kindsMet = stored("localStorage", "pieces met");
// Each is a side, and a share of the spare height above the card. The most central come first.
const CARD_PLACES = ["center", "start", "end"].flatMap((side) =>
  [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.9, 0.1, 1, 0].map((share) => ({ side, share })),
);
const CLEARANCE_PIXELS = 24;
// A card that is too large to clear both ends is made smaller until it does.
const CARD_SCALES = [1, 0.9, 0.8, 0.7, 0.6];

export class Countdown extends View {
  #lights = [3, 2, 1].map(() => h("i"));
  #number = h("p", { class: "number", role: "timer" });
  #task = h("span");
  #you = h("span");
  #lookChanged = whenChanged();
  #rules = div("rules");
  #roundOrTry = h("p", { class: "mine" });
  #about = note();
  #card = div("card");
  #board = new Board();
  /** @type {KnownMaze | null} */ #maze = null;
  #metBefore = kindsMet.get()?.split(" ") ?? [];
  #previewChanged = whenChanged();
  #layoutChanged = whenChanged();
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const advice =
      !session.me?.watching &&
      h("p", {}, "You are ", this.#you, " ", this.#task, h("br"), steeringText(session));
    const timer = div("bar timer", div("lights", ...this.#lights), this.#number);
    fill(this.#card, this.#rules, advice, this.#roundOrTry, this.#about);
    this.className = "race-layout";
    fill(this, timer, div("leave"), this.#board, this.#card, h("ol"));
  }

  connectedCallback() {
    this.every(50, () => this.update());
    this.eachFrame(() => this.#drawEnds());
  }

  update() {
    const { secondsToStart, room, hasRoundsLeft, preview } = this.#session;
    const look = lookOf(this.#session.me, this.#session.you);
    if (this.#lookChanged(look)) fill(this.#you, tokenOf(look));
    const shown = String(secondsToStart ?? "");
    if (shown && shown !== this.#number.textContent) play("countdown");
    setText(this.#number, shown);
    this.#lights.forEach((light, index) =>
      light.classList.toggle("lit", (secondsToStart ?? 9) <= 3 - index),
    );
    const round = hasRoundsLeft && room?.cup && `Round ${room.cup.round + 1} of ${room.cup.rounds}`;
    setText(this.#roundOrTry, round || dailyTryText(this.#session));
    setText(this.#about, room?.about ?? "");
    const hasCheckpoints = room?.settings.checkpoints || preview?.rules.checkpoints;
    setText(
      this.#task,
      hasCheckpoints ? "Touch every ◆, in any order, then the flag." : "Get to the flag.",
    );
    if (preview && this.#previewChanged(preview)) {
      this.#maze = new KnownMaze(preview);
      this.#showRules(preview);
    }
  }

  /** @param {Preview} preview */
  #showRules({ rules }) {
    // Anybody may be new to the crowd in front of a big screen.
    const isBigScreen = this.closest("projector-screen");
    const kinds = Object.keys(rules).filter((it) => isBigScreen || !this.#metBefore.includes(it));
    const lines = kinds.map((kind) =>
      h("p", {}, kind in SPRITE_OF_KIND && icon(SPRITE_OF_KIND[kind]), rules[kind]),
    );
    fill(this.#rules, ...lines);
    if (kinds.length && !isBigScreen) kindsMet.set([...this.#metBefore, ...kinds].join(" "));
  }

  #drawEnds() {
    const maze = this.#maze;
    if (!maze) return;
    const [isRacer, ends] = [!this.#session.me?.watching, [maze.start, maze.goal]];
    const look = lookOf(this.#session.me, this.#session.you);
    const racers = isRacer ? [{ at: maze.start, look }] : [];
    this.#board.draw({ maze, focus: isRacer ? maze.start : null, racers, highlights: ends });
    const points = ends.flatMap((it) => this.#board.pointOf(it) ?? []);
    if (!this.#layoutChanged(points, this.#card.textContent)) return;
    for (const scale of CARD_SCALES) {
      this.#card.style.setProperty("--scale", String(scale));
      if (this.#moveCardOff(points)) break;
    }
  }

  /** Puts the card as clear of these as it can, and says whether it is clear.
   * @param {{x: number, y: number}[]} points */
  #moveCardOff(points) {
    this.#card.style.alignSelf = "start";
    const spare = this.#board.offsetHeight - this.#card.offsetHeight;
    /** @param {{side: string, share: number}} place */
    const moveTo = ({ side, share }) =>
      Object.assign(this.#card.style, { justifySelf: side, top: `${share * spare}px` });
    const overlaps = CARD_PLACES.map((place) => {
      moveTo(place);
      const { left, right, top, bottom } = this.#card.getBoundingClientRect();
      const gaps = points.map(({ x, y }) => Math.max(left - x, x - right, top - y, y - bottom));
      return gaps.reduce((sum, gap) => sum + Math.max(0, CLEARANCE_PIXELS - gap), 0);
    });
    const least = Math.min(...overlaps);
    moveTo(CARD_PLACES[overlaps.indexOf(least)]);
    return least === 0;
  }
}

customElements.define("race-countdown", Countdown);
