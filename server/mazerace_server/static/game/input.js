// Keys and swipes.

/** @import { Direction } from "../net/protocol.js" */
/** @typedef {(way: Direction, held: boolean) => void} Steer */

// By letter, and failing that by where the key is, for layouts that have other letters there.
/** @type {[Direction, string[]][]} */
const KEYS = [
  ["up", ["arrowup", "w", "k", "KeyW", "KeyK", "Numpad8"]],
  ["down", ["arrowdown", "s", "j", "KeyS", "KeyJ", "Numpad2"]],
  ["left", ["arrowleft", "a", "h", "KeyA", "KeyH", "Numpad4"]],
  ["right", ["arrowright", "d", "l", "KeyD", "KeyL", "Numpad6"]],
];
/** @param {string} key */
const wayOf = (key) => KEYS.find(([, keys]) => keys.includes(key))?.[0];
const SWIPE_PIXELS = 22;

/** @param {KeyboardEvent} event */
export const wayOfKey = (event) =>
  event.ctrlKey || event.metaKey || event.altKey
    ? undefined
    : (wayOf(event.key?.toLowerCase()) ?? wayOf(event.code));

/** Letters typed into a box are text. Arrows there still steer, so that no start is lost.
 * @param {{steer: Steer, hint(): void}} on @param {AbortSignal} signal */
export function listenToKeys(on, signal) {
  /** @param {KeyboardEvent} event */
  const react = (event) => {
    const box = event.target instanceof HTMLInputElement ? event.target : null;
    const way = wayOfKey(event);
    if (box ? !(way && event.key.startsWith("Arrow")) : !way && event.key !== " ") return;
    event.preventDefault();
    box?.blur();
    if (way) on.steer(way, event.repeat);
    else if (!event.repeat) on.hint();
  };
  addEventListener("keydown", react, { signal });
}

/** Returns a way to ask which direction is being held down. @param {AbortSignal} signal */
export function watchHeldKey(signal) {
  /** @type {Direction | undefined} */
  let held;
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (!(event.target instanceof HTMLInputElement)) held = wayOfKey(event) ?? held;
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => wayOfKey(event) === held && (held = undefined), { signal });
  addEventListener("blur", () => (held = undefined), { signal });
  return () => held;
}

/** One stroke can take several turns. Going on the same way is like holding a key.
 * @param {HTMLElement} surface @param {Steer} steer */
export function listenToSwipes(surface, steer) {
  /** @type {Map<number, {x: number, y: number, way?: Direction}>} One for each thumb. */
  const strokes = new Map();
  surface.onpointerdown = ({ pointerId, x, y }) => strokes.set(pointerId, { x, y });
  surface.onpointerup =
    surface.onpointercancel =
    surface.onpointerleave =
      ({ pointerId }) => strokes.delete(pointerId);
  surface.onpointermove = ({ pointerId, x, y }) => {
    const stroke = strokes.get(pointerId);
    if (!stroke) return;
    const [across, down] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const isSideways = Math.abs(across) > Math.abs(down);
    const way = isSideways ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    steer(way, way === stroke.way);
    strokes.set(pointerId, { x, y, way });
  };
}
