// Each racer's colour and glyph, the same as in the terminal.

import { element } from "./dom.js";

/** @import { Player } from "./protocol.js" */
/** @typedef {{glyph: string, colour: string}} Look */

const COLOURS = ["#56b4e9", "#ff8c1a", "#1fbf94", "#d98cb8", "#3d9bff", "#e8702a", "#bcbcc6"];
const GLYPHS = ["<>", "[]", "{}", "++", "%%", "&&", "==", "$$", "><", "^^"];

/** @param {Player | undefined} player @param {number} you @returns {Look} */
export function lookOf(player, you) {
  if (!player) return { glyph: "?", colour: "#bcbcc6" };
  if (player.id === you) return { glyph: "@", colour: "#ffc821" };
  const { look } = player;
  return { glyph: GLYPHS[look] ?? String(look), colour: COLOURS[look % COLOURS.length] };
}

/** A racer's token and name, for lists. @param {Look} look @param {string} name */
export function nameTag({ glyph, colour }, name) {
  const token = element("span", "token", glyph);
  token.style.background = colour;
  token.ariaHidden = "true";
  return [token, element("bdi", "", name)];
}
