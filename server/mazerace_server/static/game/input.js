// Keys and swipes.

/** @import { Direction } from "../net/protocol.js" */
/** @typedef {(way: Direction, held: boolean) => void} Steer */

// A key is matched by its letter or else by its position, so that any keyboard layout works.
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
const TYPING_PAUSE_MS = 1000;

/** @param {KeyboardEvent} event */
export function wayOfKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return wayOf(event.key?.toLowerCase()) ?? wayOf(event.code);
}

/** The direction nearest to a drag. @param {number} down @param {number} across */
export function wayOfDrag(down, across, isVertical = Math.abs(down) >= Math.abs(across)) {
  if (isVertical) return down > 0 ? "down" : "up";
  return across > 0 ? "right" : "left";
}

let typedAt = -Infinity;

/** Whether a key is part of some text. Typing goes on until a pause, an arrow or Esc, even if the
 * box has lost the focus meanwhile, as it does on a tablet when a race begins.
 * @param {KeyboardEvent} event */
export function isTyped({ target, key, timeStamp }) {
  const isInBox = target instanceof HTMLInputElement;
  const isText = key?.length === 1 && (isInBox || timeStamp - typedAt < TYPING_PAUSE_MS);
  if (isText) typedAt = timeStamp;
  else if (/^(Arrow|Escape|Tab)/.test(key)) typedAt = -Infinity;
  return isText || isInBox;
}

/** For when the player has finished with a text box. */
export const endTyping = () => void (typedAt = -Infinity);

/** A key's character, or "" if it isn't a plain press that is meant for the game. A letter of another
 * alphabet is taken by its position. @param {KeyboardEvent} event */
export function shortcutOf(event) {
  const { key = "", code, target } = event;
  if (isTyped(event) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return "";
  if (!(target instanceof Element)) return key;
  if (target.closest("dialog, select")) return "";
  const pressesControl = key === " " ? "button, summary" : key === "Enter" && "a, button, summary";
  if (pressesControl && target.closest(pressesControl)) return "";
  if (key.length > 1) return key;
  return (/[ -~]/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

/** In a text box only the arrows steer, so that a racer who is typing doesn't miss the start.
 * @param {Steer} steer @param {Record<string, () => unknown>} shortcuts @param {AbortSignal} signal */
export function listenToKeys(steer, shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  const react = (event) => {
    const way = (!isTyped(event) || event.key?.startsWith("Arrow")) && wayOfKey(event);
    const shortcut = shortcuts[shortcutOf(event)];
    if (!way && !shortcut) return;
    event.preventDefault();
    if (event.target instanceof HTMLInputElement) event.target.blur();
    if (way) steer(way, event.repeat);
    else shortcut();
  };
  addEventListener("keydown", react, { signal });
}

/** Returns a way to ask which direction is being held down. @param {AbortSignal} signal */
export function watchHeldKey(signal) {
  /** @type {Direction | undefined} */
  let held;
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (!isTyped(event)) held = wayOfKey(event) ?? held;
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
  const end = (/** @type {PointerEvent} */ event) => strokes.delete(event.pointerId);
  surface.onpointerup = surface.onpointercancel = surface.onpointerleave = end;
  surface.onpointermove = ({ pointerId, x, y }) => {
    const stroke = strokes.get(pointerId);
    if (!stroke) return;
    const [across, down] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const way = wayOfDrag(down, across);
    steer(way, way === stroke.way);
    strokes.set(pointerId, { x, y, way });
  };
}
