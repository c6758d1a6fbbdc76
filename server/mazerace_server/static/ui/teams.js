// A team's shape and name. The shapes differ, so that colour isn't needed to tell teams apart.

import { h } from "./dom.js";

/** @import { Team } from "../net/protocol.js" */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<Team["shape"], string>} In a square from 0 to 20. */
const OUTLINES = {
  circle: "M1 10a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  square: "M2 2H18V18H2Z",
  star: "M10 0L13 6.6L20 7.4L14.8 12.2L16.2 19.2L10 15.6L3.8 19.2L5.2 12.2L0 7.4L7 6.6Z",
  triangle: "M10 1L20 18H0Z",
  diamond: "M10 0L19 10L10 20L1 10Z",
  hexagon: "M5 1.4H15L20 10L15 18.6H5L0 10Z",
  heart: "M10 19L2 10.5A5 5 0 0 1 10 4.5A5 5 0 0 1 18 10.5Z",
  cross: "M7 1H13V7H19V13H13V19H7V13H1V7H7Z",
};

/** @param {Team} team */
export function teamShape({ name, colour, shape }) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  const attributes = { class: "team-shape", viewBox: "0 0 20 20", role: "img", "aria-label": name };
  for (const [key, value] of Object.entries(attributes)) picture.setAttribute(key, value);
  path.setAttribute("d", OUTLINES[shape]);
  path.setAttribute("fill", colour);
  picture.append(path);
  return picture;
}

/** @param {Team} team */
export function teamTag(team) {
  const shape = teamShape(team);
  shape.setAttribute("aria-hidden", "true");
  return h("span", { class: "who" }, shape, h("span", {}, team.name));
}

/** Gives the element's styles the team's colour, as `--team`.
 * @template {HTMLElement} Tinted @param {Tinted} element @param {Team | undefined} team */
export function inTeamColour(element, team) {
  if (team) element.style.setProperty("--team", team.colour);
  return element;
}

/** A team's points are a mean, so small ones need a decimal to differ. @param {number} points */
export const teamPoints = (points) => String(Number(points.toFixed(points < 100 ? 1 : 0)));
