// A player's latest races as two small bar charts.

import { faint, h } from "./dom.js";

const [SHOWN, RECENT] = [50, 10];

/** @param {{score: number, choices: number | null, right_choices: number | null}[]} races */
export function progressChart(races) {
  const latest = races.slice(-SHOWN);
  if (!latest.length) return [faint("Finish a few races, and see how you are coming on.")];
  const shares = latest.map((it) =>
    it.choices ? (100 * (it.right_choices ?? 0)) / it.choices : null,
  );
  return [
    ...bars(
      "Score",
      latest.map(({ score }) => score),
      1000,
      "",
    ),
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
  return [
    h("h2", {}, heading),
    h(
      "div",
      { class: "chart", role: "img", "aria-label": `${title}, oldest race first` },
      ...drawn,
    ),
  ];
}
