// Each racer's colour and letter, so that nobody is told apart by colour alone.

import { h } from "./dom.js";

/** @import { Player } from "../net/protocol.js" */
/** @typedef {{glyph: string, colour: string}} Look */

const COLOURS = ["#56b4e9", "#ff9d42", "#3fd0a8", "#e3a0c8", "#8fa8ff", "#f08a6c", "#c9c9d4"];
export const YOU = { glyph: "★", colour: "#ffc821" };
export const GHOST = { glyph: "~", colour: "#d9dcf0aa" };

/** @param {number} look @returns {Look} */
export const letterLook = (look) => ({
  glyph: String.fromCharCode(65 + (look % 26)) + (look < 26 ? "" : Math.ceil((look + 1) / 26)),
  colour: COLOURS[look % COLOURS.length],
});

/** @param {Player | undefined} player @param {number} you @returns {Look} */
export function lookOf(player, you) {
  if (!player) return { glyph: "?", colour: "#c9c9d4" };
  return player.id === you ? YOU : letterLook(player.look);
}

/** @param {Look} look */
export function tokenOf({ glyph, colour }) {
  const token = h("span", { class: "token", "aria-hidden": "true" }, glyph);
  token.style.background = colour;
  return token;
}

/** A racer's token and whole name, for lists. @param {Look} look @param {string} name */
export const nameTag = (look, name, bot = false) =>
  h("span", { class: "who" }, tokenOf(look), h("bdi", {}, name), bot && h("small", {}, "bot"));

/** @param {string | null} medal */
export const medalTag = (medal) => medal && h("span", { class: `tag ${medal}` }, `${medal} medal`);
