// A jump through a portal takes no time, so it is shown for a moment afterwards.

/** @import { Tile } from "../net/protocol.js" */
/** @typedef {{from: Tile, to: Tile, ageMs: number}} Jump */

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
export const JUMP_MS = 900;
const PAN_MS = 350;

/** @type {(from: Tile, to: Tile, share: number) => Tile} */
export const partWay = ([row, col], to, share) => [
  row + (to[0] - row) * share,
  col + (to[1] - col) * share,
];

/** Where to centre the view on a racer. After a jump it pans, to show which way they went.
 * @param {Tile} at @param {Jump | null | undefined} jump */
export function viewCentre(at, jump) {
  if (!jump || jump.ageMs >= PAN_MS || REDUCED_MOTION.matches) return at;
  return partWay(jump.from, at, 1 - (1 - jump.ageMs / PAN_MS) ** 3);
}
