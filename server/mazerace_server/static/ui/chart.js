// A player's latest races as two small bar charts.

import { h } from "./dom.js";
import { faint } from "./elements.js";

const [SHOWN, RECENT] = [50, 10];

/** @param {import("../net/protocol.js").ProgressPoint[]} races */
export function progressChart(races) {
  const latest = races.slice(-SHOWN);
  if (!latest.length) return [faint("Finish a few races, and see how you are coming on.")];
  const shares = latest.map((it) =>
    it.choices ? (100 * (it.right_choices ?? 0)) / it.choices : null,
  );
  const scores = latest.map(({ score }) => score);
  return [
    ...bars("Score", scores, 1000, ""),
    ...bars("Choices right first time", shares, 100, "%"),
  ];
}

/** @param {string} title @param {(number | null)[]} values @param {number} top @param {string} unit */
function bars(title, values, top, unit) {
  const recent = values.filter((value) => value !== null).slice(-RECENT);
  if (!recent.length) return [];
  const heading = `${title}: ${Math.round(recent.reduce((a, b) => a + b) / recent.length)}${unit} lately`;
  const drawn = values.map((value) => {
    const bar = h("i", { title: value !== null && `${Math.round(value)}${unit}` });
    bar.style.height = `${(100 * (value ?? 0)) / top}%`;
    return bar;
  });
  const chart = { class: "chart", role: "img", "aria-label": `${title}, oldest race first` };
  return [h("h2", {}, heading), h("div", chart, ...drawn)];
}
