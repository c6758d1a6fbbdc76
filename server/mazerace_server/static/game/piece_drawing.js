// Drawing a maze's pieces, as they are for a racer who has collected some.

import { door, gate, iceStreaks, key, portal } from "./piece_sprites.js";
import { checkpoint, flag } from "./sprites.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Pieces, Tile } from "../net/protocol.js" */
/** @typedef {{kind: "doors" | "portals", at: Tile}} FirstHalf A door or portal with no partner yet. */

// In CSS pixels.
export const SMALLEST_LANDMARK = 18;
const [SMALLEST_PIECE, SMALLEST_STREAKED_TILE, POINTER] = [12, 14, 22];

/** @param {Required<Pieces>} pieces @param {number} collected */
export const keysHeld = ({ checkpoints, doors }, collected) =>
  doors.map((_, index) => Boolean(collected & (1 << (checkpoints.length + index))));

/** What lies under trails and paths. @param {Painter} painter @param {KnownMaze} maze */
export function drawGround(painter, { pieces: { ice } }) {
  const { tileSize } = painter.view;
  if (!ice.length || tileSize < SMALLEST_STREAKED_TILE * devicePixelRatio) return;
  const streaks = iceStreaks(tileSize);
  for (const tile of ice) painter.sprite(streaks, tile);
}

/** @param {Painter} painter @param {KnownMaze} maze @param {number} collected */
export function drawPieces(painter, { pieces }, collected) {
  const { view } = painter;
  const [tile, large] = sizesIn(painter);
  const held = keysHeld(pieces, collected);
  for (const { at, dir } of pieces.gates) painter.sprite(gate(view.wayOnScreen(dir), tile), at);
  for (const [index, it] of pieces.doors.entries()) {
    painter.sprite(door(index, !held[index], tile), it.door);
    if (!held[index]) painter.sprite(key(index, large), it.key);
  }
  for (const [index, pair] of pieces.portals.entries())
    for (const at of pair) painter.sprite(portal(index, large), at);
  for (const [index, at] of pieces.checkpoints.entries())
    painter.sprite(
      checkpoint(!(collected & (1 << index)), view.sizeOf(1.1, SMALLEST_LANDMARK)),
      at,
    );
}

/** @param {Painter} painter @param {KnownMaze} maze @param {FirstHalf} half */
export function drawFirstHalf(painter, { pieces }, { kind, at }) {
  const [[tile, large], index] = [sizesIn(painter), pieces[kind].length];
  painter.sprite(kind === "doors" ? door(index, true, tile) : portal(index, large), at);
}

/** Points to whatever is still to be reached, if it is out of view.
 * @param {Painter} painter @param {KnownMaze} maze @param {number} collected */
export function drawPointers(painter, { goal, pieces }, collected) {
  const size = Math.round(POINTER * devicePixelRatio);
  const left = pieces.checkpoints.filter((_, index) => !(collected & (1 << index)));
  for (const [index, isHeld] of keysHeld(pieces, collected).entries())
    if (!isHeld) painter.pointer(pieces.doors[index].key, key(index, size));
  for (const it of left) painter.pointer(it, checkpoint(true, size));
  if (!left.length) painter.pointer(goal, flag(size));
}

/** For pieces that fill a tile, and for those that overlap its edges. @param {Painter} painter */
const sizesIn = ({ view }) => [
  view.sizeOf(1, SMALLEST_PIECE),
  view.sizeOf(1.35, SMALLEST_LANDMARK),
];
