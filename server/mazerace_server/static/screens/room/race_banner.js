// The line over the maze that says what has just happened, and the sounds that go with it.

import { KEY_LOOKS, key } from "../../game/piece_sprites.js";
import { stored } from "../../net/identity.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { play } from "../../ui/sound.js";
import { counted, seconds } from "../../ui/words.js";
import { steeringText } from "./countdown.js";

/** @import { Race } from "../../game/race.js" */
/** @import { Session } from "../../net/session.js" */

const hasFinishedOnce = stored("localStorage", "has finished");

export class RaceBanner {
  element = h("p", { class: "banner", role: "status" });
  #isNewcomer = !hasFinishedOnce.get();
  #session;
  #race;
  #before;

  /** @param {Session} session @param {Race} race */
  constructor(session, race) {
    this.#session = session;
    this.#race = race;
    this.#before = { ...this.#situation(), isFinished: false };
  }

  update() {
    const [now, before] = [this.#situation(), this.#before];
    this.#before = now;
    if (now.isFinished && !before.isFinished) {
      hasFinishedOnce.set("yes");
      play("finish");
    } else if (now.isEarly && !before.isEarly) play("notYet");
    else if (now.collected !== before.collected) play("pickup");
    else if (now.lockedDoor !== null && now.lockedDoor !== before.lockedDoor) play("notYet");
    else if (now.hasJumped && !before.hasJumped) play("jump");
    const [text, style] = this.#message(now.lockedDoor);
    if (text === this.element.textContent) return;
    const { lockedDoor } = now;
    fill(this.element, lockedDoor !== null && icon((size) => key(lockedDoor, size)), text);
    this.element.className = `banner ${style}`;
  }

  #situation() {
    const race = this.#race;
    return {
      collected: race.runner?.state.collected,
      isEarly: race.isAtGoalTooEarly,
      isFinished: race.times.has(race.you),
      lockedDoor: race.lockedDoor,
      hasJumped: Boolean(race.glides.get(race.you)?.jump),
    };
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
