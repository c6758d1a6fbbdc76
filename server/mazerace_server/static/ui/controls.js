// Settings as drop-down lists. The server says which there are.

import { api } from "../net/server.js";
import { h } from "./dom.js";
import { labelled } from "./elements.js";

/** @import { SettingControl, Option, FlatSettings } from "../net/protocol.js" */

/** @type {SettingControl[] | undefined} */
let known;

/** @returns {Promise<SettingControl[]>} */
export const fetchControls = async () => (known ??= await api("controls"));

/** @param {Option} option @param {Record<string, unknown>} values */
const isSetIn = ({ changes }, values) =>
  Object.entries(changes).every(([name, value]) => values[name] === value);

/** A setting's list. `show` updates it in place, since rebuilding an open list would close it.
 * @param {SettingControl} control @param {(changes: Record<string, unknown>) => void} change */
export function controlField(control, change) {
  const unlisted = h("option", { disabled: true });
  const options = control.options.map(({ label }) => h("option", {}, label));
  const select = h("select", { "aria-label": control.label }, ...options, unlisted);
  select.onchange = () => change(control.options[select.selectedIndex].changes);
  const field = labelled(control.label, select);
  /** @param {Partial<FlatSettings> & Record<string, unknown>} settings */
  const show = (settings, mayChange = true) => {
    const index = control.options.findIndex((option) => isSetIn(option, settings));
    unlisted.textContent = control.unlisted.replace(/\{(\w+)\}/g, (_, name) =>
      String(settings[name]),
    );
    unlisted.hidden = index >= 0;
    select.selectedIndex = index >= 0 ? index : control.options.length;
    select.disabled = !mayChange;
    field.hidden = settings.daily
      ? control.group !== "room"
      : control.group === "maze" && Boolean(settings.own_maze);
  };
  return { control, field, show };
}
