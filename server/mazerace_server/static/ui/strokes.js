// Strokes on a surface in a page that scrolls. A mouse draws as soon as it is pressed. A finger may
// be there to scroll, so it draws only once it has tapped, rested, or set off sideways.

import { isSamePlace } from "./presses.js";

const REST_MS = 400;

/**
 * @param {HTMLElement} surface
 * @param {{begin(event: PointerEvent): void, move(event: PointerEvent): void, end(): void,
 *   drags(): boolean}} on `drags` says whether a finger may do more than tap.
 */
export function listenToStrokes(surface, on) {
  /** @type {PointerEvent | null} A finger that may yet turn out to be scrolling. */
  let undecided = null;
  let isDrawing = false;
  let restTimer = 0;
  /** @param {PointerEvent} event */
  const begin = (event) => {
    [undecided, isDrawing] = [null, true];
    on.begin(event);
  };
  const end = () => {
    clearTimeout(restTimer);
    if (isDrawing) on.end();
    [undecided, isDrawing] = [null, false];
  };
  surface.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return end();
    surface.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse" || surface.style.touchAction === "none") return begin(event);
    undecided = event;
    if (on.drags()) restTimer = setTimeout(() => undecided && begin(undecided), REST_MS);
  };
  surface.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (undecided && !isSamePlace(event, undecided)) {
      const isSideways = Math.abs(event.x - undecided.x) > 2 * Math.abs(event.y - undecided.y);
      if (isSideways && on.drags()) begin(undecided);
      else end();
    }
    if (isDrawing) on.move(event);
  };
  surface.onpointerup = () => {
    if (undecided) begin(undecided);
    end();
  };
  // The browser cancels a pointer when it starts to scroll with it.
  surface.onpointercancel = end;
  /** @param {Event} event */
  const keepForStroke = (event) => isDrawing && event.cancelable && event.preventDefault();
  surface.addEventListener("touchmove", keepForStroke, { passive: false });
  surface.addEventListener("contextmenu", keepForStroke);
}
