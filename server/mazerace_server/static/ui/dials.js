// Settings as drop-down lists. The server says which there are.

import { api } from "../net/server.js";
import { h } from "./dom.js";

/** @import { Dial, Option, Settings } from "../net/protocol.js" */

/** @type {Dial[] | undefined} */
let known;

/** @returns {Promise<Dial[]>} */
export const fetchDials = async () => (known ??= await api("dials"));

/** @param {Option} option @param {Record<string, unknown>} values */
const isSetIn = ({ changes }, values) =>
  Object.entries(changes).every(([name, value]) => values[name] === value);

/** It is updated in place, since rebuilding a list would close it under a finger.
 * @param {Dial} dial @param {(changes: Record<string, unknown>) => void} change */
export function dialField(dial, change) {
  const unlisted = h("option", { disabled: true });
  const select = h(
    "select",
    {},
    ...dial.options.map(({ label }) => h("option", {}, label)),
    unlisted,
  );
  select.onchange = () => change(dial.options[select.selectedIndex].changes);
  const field = h("label", {}, h("span", {}, dial.label), select);
  select.setAttribute("aria-label", dial.label);
  /** @param {Partial<Settings> & Record<string, unknown>} settings */
  const show = (settings, mayChange = true) => {
    const index = dial.options.findIndex((option) => isSetIn(option, settings));
    unlisted.textContent = dial.unlisted.replace(/\{(\w+)\}/g, (_, name) => String(settings[name]));
    unlisted.hidden = index >= 0;
    select.selectedIndex = index >= 0 ? index : dial.options.length;
    select.disabled = !mayChange;
    field.hidden = settings.daily
      ? dial.group !== "room"
      : dial.group === "maze" && Boolean(settings.own_maze);
  };
  return { dial, field, show };
}
