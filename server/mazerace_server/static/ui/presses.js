// Telling a press from a double press, and from a swipe.

const DOUBLE_TAP_MS = 300;
const SAME_PLACE_PIXELS = 20;

/** @typedef {{x: number, y: number}} Point */
/** @type {(a: Point, b: Point) => boolean} */
export const isSamePlace = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < SAME_PLACE_PIXELS;

/** Makes a double click or tap count once. Its second half would otherwise undo the first, or press
 * whatever has since appeared in that place. A button with `data-repeats` counts every press. */
export function ignoreSecondPresses() {
  let isTouch = false;
  /** @type {MouseEvent | undefined} */
  let last;
  /** @param {MouseEvent} event */
  const check = (event) => {
    if (!event.detail) return; // It came from a key, or from a script.
    // Not every browser counts taps in `detail`.
    const isSecondTap =
      isTouch &&
      last &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      isSamePlace(event, last);
    last = event;
    const control = event.target instanceof Element && event.target.closest("a, button, summary");
    if (!(event.detail > 1 || isSecondTap) || !control || control.matches("[data-repeats]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("click", check, true);
}

/** For a button on a surface that is swiped. A swipe that begins on it is no press. A tap straight
 * after a swipe is one, although browsers send no click for it.
 * @param {HTMLElement} control @param {() => unknown} action */
export function onTap(control, action) {
  /** @type {PointerEvent | null} */
  let down = null;
  control.onpointerdown = (event) => (down = event.button ? null : event);
  control.onpointermove = (event) => down && !isSamePlace(event, down) && (down = null);
  control.onpointercancel = control.onpointerleave = () => (down = null);
  control.onpointerup = () => down && action();
  control.ontouchend = (event) => event.cancelable && event.preventDefault();
  control.onclick = (event) => void (event.detail || action());
}
