// Keys and swipes.

/** @import { Direction } from "./protocol.js" */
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

/** @param {{racing(): boolean, steer: Steer, hint(): void, enter(): void, help(): void}} on */
export function listenToKeys(on) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = wayOf(event.key.toLowerCase()) ?? wayOf(event.code);
    if (on.racing() && (way || event.key === " ")) {
      event.preventDefault();
      if (way) on.steer(way, event.repeat);
      else if (!event.repeat) on.hint();
      return;
    }
    const isForControl =
      event.target instanceof Element && event.target.closest("a, button, input");
    if (event.key === "Enter" && !event.repeat && !isForControl) on.enter();
    if (event.key === "?" && !(event.target instanceof HTMLInputElement)) on.help();
  });
}

/** One stroke can take several turns. Going on the same way is like holding a key.
 * @param {HTMLElement} surface @param {Steer} steer */
export function listenToSwipes(surface, steer) {
  /** @type {{x: number, y: number, way?: Direction} | null} */
  let stroke = null;
  surface.addEventListener("pointerdown", ({ x, y }) => (stroke = { x, y }));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke = null));
  surface.addEventListener("pointermove", ({ x, y }) => {
    if (!stroke) return;
    const [across, down] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const isSideways = Math.abs(across) > Math.abs(down);
    const way = isSideways ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    steer(way, way === stroke.way);
    stroke = { x, y, way };
  });
}
