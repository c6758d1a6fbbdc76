// Drawing a maze's pieces, as they are for a racer who has collected some.

import { door, gate, iceStreaks, key, portal } from "./piece_sprites.js";
import { checkpoint, flag, startPad } from "./sprites.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Pieces, Tile } from "../net/protocol.js" */
/** @typedef {{kind: "doors" | "portals", at: Tile}} FirstHalf A door or portal with no partner yet. */

// In CSS pixels.
const [SMALLEST_LANDMARK, SMALLEST_PIECE, SMALLEST_STREAKED_TILE] = [18, 12, 14];
const NEAR_TILES = 5;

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

/** @param {Painter} painter @param {KnownMaze} maze */
export function drawEnds(painter, { start, goal }) {
  const [, large] = sizesIn(painter);
  painter.sprite(startPad(large), start);
  painter.sprite(flag(large), goal);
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
      checkpoint(!(collected & (1 << index)), view.sizeOf(1.05 * painter.scale, SMALLEST_LANDMARK)),
      at,
    );
}

/** @param {Painter} painter @param {KnownMaze} maze @param {FirstHalf} half */
export function drawFirstHalf(painter, { pieces }, { kind, at }) {
  const [[tile, large], index] = [sizesIn(painter), pieces[kind].length];
  painter.sprite(kind === "doors" ? door(index, true, tile) : portal(index, large), at);
}

/** Whatever is still to be reached. @param {KnownMaze} maze @param {number} collected
 * @returns {{at: Tile, sprite: (size: number) => HTMLCanvasElement}[]} */
export function landmarksLeft({ goal, pieces }, collected) {
  const held = keysHeld(pieces, collected);
  const keys = pieces.doors
    .map((it, index) => ({ at: it.key, sprite: key.bind(null, index) }))
    .filter((_, index) => !held[index]);
  const checkpoints = pieces.checkpoints
    .filter((_, index) => !(collected & (1 << index)))
    .map((at) => ({ at, sprite: checkpoint.bind(null, true) }));
  return [...keys, ...(checkpoints.length ? checkpoints : [{ at: goal, sprite: flag }])];
}

/** The twin of each portal that is near a tile. @param {KnownMaze} maze @param {Tile} tile */
export const twinsNear = ({ pieces }, [row, col]) =>
  pieces.portals.flatMap(([a, b], index) =>
    [
      [a, b],
      [b, a],
    ]
      .filter(([entrance]) => Math.hypot(entrance[0] - row, entrance[1] - col) <= NEAR_TILES)
      .map(([, at]) => ({ at, sprite: portal.bind(null, index) })),
  );

/** For pieces that fill a corridor, and for those that overlap its edges. @param {Painter} painter */
const sizesIn = ({ view, scale }) => [
  view.sizeOf(scale, SMALLEST_PIECE),
  view.sizeOf(Math.max(1.35, 1.12 * scale), SMALLEST_LANDMARK),
];
