// Drop-down lists for a room's settings.

import { element } from "./dom.js";

/** @import { Settings } from "./protocol.js" */

/** @type {Record<string, Record<string, Partial<Settings>>>} */
const FIELDS = {
  Size: {
    Small: { width: 21, height: 15 },
    Classic: { width: 39, height: 21 },
    Large: { width: 61, height: 41 },
    Huge: { width: 101, height: 101 },
    Giant: { width: 201, height: 201 },
  },
  Fog: { Off: { fog: null }, Light: { fog: 8 }, Medium: { fog: 5 }, Thick: { fog: 3 } },
  Listing: { Private: { public: false }, Public: { public: true } },
};

/** @param {Partial<Settings>} settings @param {(changes: Partial<Settings>) => void} change */
export function settingsFields(settings, change) {
  /** @param {Partial<Settings>} choice */
  const isCurrent = (choice) =>
    JSON.stringify({ ...settings, ...choice }) === JSON.stringify(settings);
  const fields = Object.entries(FIELDS).filter(([label]) => label !== "Size" || !settings.own_maze);
  return fields.map(([label, choices]) => {
    const select = document.createElement("select");
    select.append(...Object.keys(choices).map((name) => new Option(name)));
    select.selectedIndex = Object.values(choices).findIndex(isCurrent);
    select.onchange = () => change(choices[select.value]);
    return element("label", "", label, select);
  });
}
