// The line over the maze that says what has just happened.

import { KEY_LOOKS, key } from "../../game/piece_sprites.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { counted, seconds } from "../../ui/words.js";
import { hasFinishedOnce, steeringText } from "./lesson.js";

/** @import { Race } from "../../game/race.js" */
/** @import { Session } from "../../net/session.js" */

export class RaceBanner {
  element = h("p", { class: "banner", role: "status" });
  #isNewcomer = !hasFinishedOnce.get();
  #session;
  #race;

  /** @param {Session} session @param {Race} race */
  constructor(session, race) {
    this.#session = session;
    this.#race = race;
  }

  update() {
    const { lockedDoor } = this.#race;
    const [text, style] = this.#message(lockedDoor);
    if (text === this.element.textContent) return;
    fill(this.element, lockedDoor !== null && icon((size) => key(lockedDoor, size)), text);
    this.element.className = `banner ${style}`;
  }

  /** The text, and the class that places it. @param {number | null} lockedDoor */
  #message(lockedDoor) {
    const race = this.#race;
    const time = race.times.get(race.you);
    if (time) return [`Finished in ${seconds(time)}!`, "finish"];
    if (race.isAtGoalTooEarly)
      return [`Not yet! Touch ${counted(race.targets.length, "more checkpoint")} first.`, ""];
    if (lockedDoor !== null)
      return [`Locked: it needs the ${KEY_LOOKS[lockedDoor].name} key.`, "beside-maze"];
    const isYetToMove = race.running && race.runner?.states.length === 1;
    return [this.#isNewcomer && isYetToMove ? steeringText(this.#session) : "", "beside-maze"];
  }
}
