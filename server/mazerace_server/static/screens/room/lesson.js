// Teaching a newcomer to steer: arrows on the open ways, each time that their racer stops.

import { DIRECTIONS, same } from "../../game/movement.js";
import { stored } from "../../net/identity.js";

export const hasFinishedOnce = stored("localStorage", "has finished");
const STEPS_TAUGHT = 40;
// Somebody who steers on without a pause needs no arrows.
const PAUSE_MS = 250;
let stop = { state: {}, since: 0 };

/** @param {import("../../net/session.js").Session} session */
export function steeringText({ oneStep, room }) {
  const press = matchMedia("(pointer: coarse)").matches ? "Swipe anywhere" : "Press an arrow key";
  if (room?.settings.ice) return `${press} to slide.`;
  return `${press} to ${oneStep ? "take a step" : "run to the next junction"}.`;
}

/** @param {import("../../game/race.js").Race} race */
export function lessonIn({ runner, running }) {
  if (!runner || !running || runner.busy) return null;
  const { state, states, movement } = runner;
  if (state !== stop.state) stop = { state, since: performance.now() };
  if (performance.now() - stop.since < PAUSE_MS) return null;
  if (states.length > STEPS_TAUGHT || hasFinishedOnce.get()) return null;
  const open = DIRECTIONS.filter((way) => movement.step(state, way));
  const cameFrom = (states.at(-2) ?? state).tile;
  const onward = open.filter((way) => !same(movement.step(state, way)?.tile ?? cameFrom, cameFrom));
  return { at: state.tile, ways: onward.length ? onward : open, showsSwipe: states.length === 1 };
}
