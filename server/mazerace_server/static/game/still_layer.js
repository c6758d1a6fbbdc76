// What stays put on a board: the maze, its pieces and the lines on it. It is cut into square
// canvases, each painted as it nears the view, and after that only where something changes.

import { MazePicture, suitsThinWalls } from "./maze_picture.js";
import { same } from "./movement.js";
import { Painter } from "./painter.js";
import { drawEnds, drawFirstHalf, drawGround, drawPieces } from "./piece_drawing.js";
import { SIDE, Square } from "./square.js";

/** @import { Scene } from "./board.js" */
/** @import { BoardView } from "./board_view.js" */
/** @import { Area } from "./square.js" */
/** @import { Tile } from "../net/protocol.js" */

// In device pixels.
const SMALLEST_SHAPED_TILE = 3;
// In tiles: how far from a tile's centre a change to its ground can show, or to a line through it.
const [GROUND_REACH, LINE_REACH] = [1.6, 0.6];

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const differ = (a, b) => a.some((it, index) => it !== b[index]);

export class StillLayer {
  element = document.createElement("div");
  /** @type {Map<string, Square>} */ #squares = new Map();
  /** @type {MazePicture | null} */ #picture = null;
  /** @type {unknown[]} */ #layout = [];
  /** @type {number[]} */ #place = [];
  #revision = 0;
  #collected = 0;
  /** @type {Tile[]} */ #trail = [];
  /** @type {Tile[]} */ #path = [];

  get hasThinWalls() {
    return this.#picture?.style === "thin";
  }

  /** @param {BoardView} view @param {Scene} scene @param {Record<string, string>} colours
   * @param {boolean} isEdited Then anything may have changed, and every tile must be plain to see. */
  draw(view, scene, colours, isEdited) {
    const { maze, collected = 0 } = scene;
    const layout = [maze, view.tileSize, view.isTurned, colours];
    const isNew = isEdited || differ(layout, this.#layout);
    if (isNew || maze.revision !== this.#revision)
      this.#renewPicture(view, scene, colours, isEdited);
    if (isNew || collected !== this.#collected) this.#markAllStale();
    const trail = maze.withEntrances(wholeTiles(scene.trail ?? []));
    const path = maze.withEntrances(scene.path ?? []);
    const changed = changedTiles(this.#path, path);
    if (!onlyRetraces(this.#trail, trail)) changed.push(...changedTiles(this.#trail, trail));
    this.#markStale(view, changed, LINE_REACH);
    [this.#layout, this.#revision, this.#collected] = [layout, maze.revision, collected];
    [this.#trail, this.#path] = [trail, path];
    const place = [view.left, view.top];
    if (isNew || differ(place, this.#place)) this.#coverView(view);
    this.#place = place;
    for (const square of this.#squares.values())
      square.renew((pen, stale) => this.#paint(pen, view.part(square.area), stale, scene, colours));
  }

  /** @param {BoardView} view @param {Scene} scene @param {Record<string, string>} colours
   * @param {boolean} isEdited */
  #renewPicture(view, { maze }, colours, isEdited) {
    const isPlain = isEdited || view.tileSize < SMALLEST_SHAPED_TILE;
    const before = this.#picture;
    const style = isPlain ? "square" : suitsThinWalls(maze) ? "thin" : "rounded";
    const { kinds } = (this.#picture = new MazePicture(maze, style, colours));
    if (isEdited || before?.style !== style || this.#layout[0] !== maze)
      return this.#markAllStale();
    for (let index = 0; index < kinds.length; index++)
      if (kinds[index] !== before.kinds[index])
        this.#markStale(view, [[Math.floor(index / maze.width), index % maze.width]], GROUND_REACH);
  }

  #markAllStale() {
    for (const square of this.#squares.values()) square.markStale();
  }

  /** @param {BoardView} view @param {Tile[]} tiles @param {number} tilesAround */
  #markStale(view, tiles, tilesAround) {
    const reach = Math.ceil(tilesAround * view.tileSize) + 1;
    for (const tile of tiles) {
      const [x, y] = view.fromCorner(tile).map(Math.round);
      const area = { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
      for (const square of this.#squares.values()) square.markStale(area);
    }
  }

  /** Adds the squares that are about to come into view, and drops those well out of it.
   * @param {BoardView} view */
  #coverView({ left, top, width, height, mazeWidth, mazeHeight, margin, tileSize }) {
    for (const [name, { element, area }] of this.#squares) {
      const isNear = area.right + left > -SIDE && area.left + left < width + SIDE;
      if (isNear && area.bottom + top > -SIDE && area.top + top < height + SIDE) continue;
      element.remove();
      this.#squares.delete(name);
    }
    const ahead = Math.min(tileSize, SIDE / 2);
    /** @type {(offset: number) => number} */
    const first = (offset) =>
      Math.max(0, Math.floor((margin - offset - ahead) / SIDE)) * SIDE - margin;
    for (let y = first(top); y < Math.min(height - top + ahead, mazeHeight + margin); y += SIDE)
      for (let x = first(left); x < Math.min(width - left + ahead, mazeWidth + margin); x += SIDE) {
        if (this.#squares.has(`${x} ${y}`)) continue;
        const square = new Square(x, y);
        this.element.append(square.element);
        this.#squares.set(`${x} ${y}`, square);
      }
  }

  /** @param {CanvasRenderingContext2D} pen @param {BoardView} view @param {Area} stale
   * @param {Scene} scene @param {Record<string, string>} colours */
  #paint(pen, view, stale, { maze, collected = 0, firstHalf, cursor, isReview }, colours) {
    const painter = new Painter(pen, view, this.hasThinWalls);
    this.#picture?.paint(pen, view, stale);
    drawGround(painter, maze);
    painter.line(this.#trail, colours.trail, isReview ? 0.62 : 0.3);
    const hasIce = maze.pieces.ice.length > 0;
    // In the dark theme the path is as pale as ice, so there it needs an edge.
    if (hasIce) painter.line(this.#path, colours.floor, 0.3);
    painter.line(this.#path, colours.path, 0.2);
    if (maze.changesSteps || maze.pieces.checkpoints.length)
      painter.arrowheads(this.#path, hasIce ? colours.wall : colours.path);
    drawEnds(painter, maze);
    drawPieces(painter, maze, collected);
    if (firstHalf) drawFirstHalf(painter, maze, firstHalf);
    if (cursor) painter.outline(cursor, colours.warning);
  }
}

/** A trail may end between tiles, under its racer. Rounded, it changes only once a step.
 * @param {Tile[]} trail @returns {Tile[]} */
function wholeTiles(trail) {
  const [last, before] = [trail.at(-1), trail.at(-2)];
  if (!last) return trail;
  /** @type {Tile} */
  const end = [Math.round(last[0]), Math.round(last[1])];
  return before && same(before, end) ? trail.slice(0, -1) : [...trail.slice(0, -1), end];
}

/** How many tiles two lines begin with in common. @param {Tile[]} before @param {Tile[]} after */
function sharedLength(before, after) {
  let shared = 0;
  while (before[shared] && after[shared] && same(before[shared], after[shared])) shared++;
  return shared;
}

/** The tiles of both lines, from the last that they share. @param {Tile[]} before @param {Tile[]} after */
function changedTiles(before, after) {
  const shared = sharedLength(before, after);
  if (shared === before.length && shared === after.length) return [];
  return [...before.slice(Math.max(0, shared - 1)), ...after.slice(shared)];
}

/** Whether a line has grown by one step that it had taken already, either way.
 * @param {Tile[]} before @param {Tile[]} after */
function onlyRetraces(before, after) {
  const { length } = before;
  if (!length || after.length !== length + 1 || sharedLength(before, after) < length) return false;
  const [from, to] = after.slice(-2);
  /** @type {(index: number) => boolean} */
  const isFrom = (index) => index >= 0 && index < length && same(before[index], from);
  return before.some((tile, index) => same(tile, to) && (isFrom(index - 1) || isFrom(index + 1)));
}
