// Each racer's creature and colour. The server knows a look only by its number, from 0 to 499.
// There are 64 to choose from, and in a crowd they come round again.

import { token } from "../game/racer_sprites.js";
import { stored } from "../net/identity.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{name: string, colour: string, creature?: string, isYours?: boolean}} Look
 * Without a creature, it is a disc with its name written on it. */

export const CREATURES = ["cat", "frog", "rabbit", "robot", "bear", "chick", "bull", "octopus"];
export const COLOURS = Object.entries({
  orange: "#ff9440",
  green: "#4fd18b",
  pink: "#ff9ccb",
  blue: "#58b7ff",
  brown: "#c99568",
  yellow: "#ffd93d",
  red: "#ff6b6b",
  violet: "#b195ff",
});
const KINDS = CREATURES.length;
export const LOOKS = KINDS * KINDS;
const saved = stored("localStorage", "look");

/** @type {Look} */
export const GHOST = { name: "ghost", creature: "ghost", colour: "#d9dcf0aa" };

/** The first eight looks, which most rooms use, differ in both creature and colour.
 * @param {number} look */
export const partsOf = (look) => ({
  creature: look % KINDS,
  colour: (look + Math.floor(look / KINDS)) % KINDS,
});

/** @param {{creature: number, colour: number}} parts */
export const lookFrom = ({ creature, colour }) =>
  creature + KINDS * ((colour - creature + KINDS) % KINDS);

/** @param {number} look @returns {Look} */
export function racerLook(look, isYours = false) {
  const parts = partsOf(look);
  const [creature, [shade, colour]] = [CREATURES[parts.creature], COLOURS[parts.colour]];
  // The board tells racers apart by this name.
  const name = `${shade} ${creature}${look < LOOKS ? "" : ` ${Math.floor(look / LOOKS) + 1}`}`;
  return { name, creature, colour, isYours };
}

/** @type {(name: string, colour?: string) => Look} */
export const discLook = (name, colour = "#c9c9d4") => ({ name, colour });

/** @param {{id: number, look: number | null} | undefined} player @param {number} you */
export const lookOf = (player, you) =>
  player && player.look !== null ? racerLook(player.look, player.id === you) : discLook("–");

/** The look that this browser's player has picked, if any. */
export function pickedLook() {
  const look = Number.parseInt(saved.get() ?? "");
  return look >= 0 && look < LOOKS ? look : null;
}

/** @param {number} look */
export const rememberLook = (look) => saved.set(String(look));

/** @param {Look} look */
export function tokenOf(look) {
  const picture = icon((size) => token(look, size));
  picture.className = "token";
  return picture;
}

/** A racer's token and whole name, for lists. @param {Look} look @param {string} name */
export const nameTag = (look, name, bot = false) =>
  h("span", { class: "who" }, tokenOf(look), h("bdi", {}, name), bot && h("small", {}, "bot"));

/** @param {string | null} medal */
export const medalTag = (medal) => medal && h("span", { class: `tag ${medal}` }, `${medal} medal`);
