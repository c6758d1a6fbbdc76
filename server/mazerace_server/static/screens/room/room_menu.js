// The menu that key 9 opens: a room's lesser controls, gathered from wherever they are on the page.

import { fill, h } from "../../ui/dom.js";
import { button, div } from "../../ui/elements.js";

/** Lists a control in the menu while it is on offer.
 * @template {HTMLElement} Control @param {Control} control @param {string} label By default, its text. */
export function inRoomMenu(control, label = "") {
  control.dataset.menu = label;
  return control;
}

/** @param {Element} screen The menu goes when this does. */
export function showRoomMenu(screen) {
  const dialog = h("dialog", { class: "card room-menu", "aria-label": "Menu" });
  /** @param {HTMLElement} control */
  const choose = (control) => {
    dialog.close();
    control.focus();
    if (control instanceof HTMLInputElement) control.select();
    else control.click();
  };
  const controls = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll("[data-menu]")]);
  const choices = controls
    .filter((it) => !it.closest("[hidden], :disabled"))
    .map((it) => button(it.dataset.menu || it.innerText, () => choose(it)));
  const cancel = button("Cancel", () => dialog.close(), "quiet");
  fill(dialog, div("stack", ...choices, cancel));
  dialog.onclose = () => dialog.remove();
  screen.append(dialog);
  dialog.showModal();
}
