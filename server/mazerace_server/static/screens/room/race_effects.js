// What your own racer's doings look, sound and feel like. None of it holds up a step.

import { REDUCED_MOTION } from "../../game/jumps.js";
import { neighbour } from "../../game/movement.js";
import { key } from "../../game/piece_sprites.js";
import { checkpoint } from "../../game/sprites.js";
import { throwConfetti } from "../../ui/confetti.js";
import { icon } from "../../ui/icons.js";
import { play } from "../../ui/sound.js";

/** @import { Board } from "../../game/board.js" */
/** @import { Race } from "../../game/race.js" */

const FLIGHT_MS = 550;

export class RaceEffects {
  #race;
  #board;
  #pocket;
  #before;

  /** @param {Race} race @param {Board} board @param {HTMLElement} pocket Where pickups are listed. */
  constructor(race, board, pocket) {
    this.#race = race;
    this.#board = board;
    this.#pocket = pocket;
    this.#before = this.#situation();
  }

  update() {
    const [now, before] = [this.#situation(), this.#before];
    this.#before = now;
    const gained = now.collected & ~before.collected;
    if (now.isFinished && !before.isFinished) this.#celebrate();
    else if (now.isEarly && !before.isEarly) play("notYet");
    else if (gained) this.#pickUp(Math.floor(Math.log2(gained)));
    else if (now.lockedDoor !== null && now.lockedDoor !== before.lockedDoor) play("notYet");
    else if (now.hasJumped && !before.hasJumped) play("jump");
    else if (now.presses !== before.presses && now.steps === before.steps) this.#bumpIfBlocked();
  }

  #situation() {
    const race = this.#race;
    const { runner } = race;
    return {
      collected: runner?.state.collected ?? 0,
      isEarly: race.isAtGoalTooEarly,
      isFinished: race.times.has(race.you),
      lockedDoor: race.lockedDoor,
      hasJumped: Boolean(race.glides.get(race.you)?.jump),
      presses: runner?.presses,
      steps: runner?.states.length,
    };
  }

  #bumpIfBlocked() {
    const { runner } = this.#race;
    const way = runner?.lastPress;
    if (!way || runner.busy || runner.movement.step(runner.state, way)) return;
    play("bump");
    if (REDUCED_MOTION.matches) return;
    const [down, across] = neighbour([0, 0], this.#board.wayOnScreen(way));
    const squashed = across ? "scale(0.75, 1.12)" : "scale(1.12, 0.75)";
    const transform = `translate(${22 * across}%, ${22 * down}%) ${squashed}`;
    this.#board.topRacer?.animate([{ transform, offset: 0.3 }], 200);
  }

  /** @param {number} index Checkpoints come first, and then keys. */
  #pickUp(index) {
    play("pickup");
    const { checkpoints, doors } = this.#race.maze.pieces;
    const door = index - checkpoints.length;
    const from = this.#board.pointOf(door < 0 ? checkpoints[index] : doors[door].key);
    if (!from || REDUCED_MOTION.matches) return;
    const slot = this.#pocket.querySelectorAll(".key")[door] ?? this.#pocket;
    const { left, top, width, height } = slot.getBoundingClientRect();
    const flying = icon((size) => (door < 0 ? checkpoint(true, size) : key(door, size)));
    flying.classList.add("flying");
    document.body.append(flying);
    const frames = [
      { transform: `translate(${from.x}px, ${from.y}px) scale(1)` },
      { transform: `translate(${from.x}px, ${from.y - 24}px) scale(2)`, offset: 0.3 },
      { transform: `translate(${left + width / 2}px, ${top + height / 2}px) scale(1)` },
    ];
    flying.animate(frames, { duration: FLIGHT_MS, easing: "ease-in-out" }).onfinish = () =>
      flying.remove();
  }

  #celebrate() {
    play("finish");
    const goal = this.#board.pointOf(this.#race.maze.goal);
    if (goal) throwConfetti(goal);
  }
}
