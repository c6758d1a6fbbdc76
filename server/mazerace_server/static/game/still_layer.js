// What stays put on a board: the maze, its pieces and the lines on it. It is cut into square
// canvases, each painted when it comes into view and again only when something on it changes.

import { MazePicture, suitsThinWalls } from "./maze_picture.js";
import { same } from "./movement.js";
import { Painter } from "./painter.js";
import { drawEnds, drawFirstHalf, drawGround, drawPieces } from "./piece_drawing.js";

/** @import { Scene } from "./board.js" */
/** @import { BoardView } from "./board_view.js" */
/** @import { Tile } from "../net/protocol.js" */

// In device pixels. Squares overlap, so that no seam shows where a browser rounds their places.
const [SIDE, OVERLAP, SMALLEST_SHAPED_TILE] = [384, 2, 3];
// How far from a tile's centre a change to it can show.
const REACH_TILES = 1.6;

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const differ = (a, b) => a.some((it, index) => it !== b[index]);

export class StillLayer {
  element = document.createElement("div");
  /** @type {Map<string, {canvas: HTMLCanvasElement, x: number, y: number, isStale: boolean}>} */
  #squares = new Map();
  /** @type {MazePicture | null} */ #picture = null;
  /** @type {unknown[]} */ #layout = [];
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
    if (isNew || maze.revision !== this.#revision) this.#renewPicture(view, scene, isEdited);
    if (isNew || collected !== this.#collected) this.#markAllStale();
    const trail = maze.withEntrances(wholeTiles(scene.trail ?? []));
    const path = maze.withEntrances(scene.path ?? []);
    this.#markStale(view, [...changedTiles(this.#trail, trail), ...changedTiles(this.#path, path)]);
    [this.#layout, this.#revision, this.#collected] = [layout, maze.revision, collected];
    [this.#trail, this.#path] = [trail, path];
    this.#coverView(view);
    for (const square of this.#squares.values()) {
      if (square.isStale)
        this.#paint(square.canvas, view.part(square, SIDE + OVERLAP), scene, colours);
      square.isStale = false;
    }
  }

  /** @param {BoardView} view @param {Scene} scene @param {boolean} isEdited */
  #renewPicture(view, { maze }, isEdited) {
    const isPlain = isEdited || view.tileSize < SMALLEST_SHAPED_TILE;
    const before = this.#picture;
    const style = isPlain ? "square" : suitsThinWalls(maze) ? "thin" : "rounded";
    const { kinds } = (this.#picture = new MazePicture(maze, style));
    if (isEdited || before?.style !== style || this.#layout[0] !== maze)
      return this.#markAllStale();
    for (let index = 0; index < kinds.length; index++)
      if (kinds[index] !== before.kinds[index])
        this.#markStale(view, [[Math.floor(index / maze.width), index % maze.width]]);
  }

  #markAllStale() {
    for (const square of this.#squares.values()) square.isStale = true;
  }

  /** @param {BoardView} view @param {Tile[]} tiles */
  #markStale(view, tiles) {
    const reach = SIDE / 2 + OVERLAP + REACH_TILES * view.tileSize;
    for (const tile of tiles) {
      const [x, y] = view.fromCorner(tile);
      for (const it of this.#squares.values())
        it.isStale ||=
          Math.abs(it.x + SIDE / 2 - x) < reach && Math.abs(it.y + SIDE / 2 - y) < reach;
    }
  }

  /** Adds the squares that have come into view, and drops those well out of it.
   * @param {BoardView} view */
  #coverView({ left, top, width, height, mazeWidth, mazeHeight, margin }) {
    for (const [name, { canvas, x, y }] of this.#squares) {
      const isNear = x + left > -2 * SIDE && x + left < width + SIDE;
      if (isNear && y + top > -2 * SIDE && y + top < height + SIDE) continue;
      canvas.remove();
      this.#squares.delete(name);
    }
    /** @type {(offset: number) => number} */
    const first = (offset) => Math.max(0, Math.floor((margin - offset) / SIDE)) * SIDE - margin;
    for (let y = first(top); y < Math.min(height - top, mazeHeight + margin); y += SIDE)
      for (let x = first(left); x < Math.min(width - left, mazeWidth + margin); x += SIDE) {
        if (this.#squares.has(`${x} ${y}`)) continue;
        const canvas = document.createElement("canvas");
        canvas.width = canvas.height = SIDE + OVERLAP;
        Object.assign(canvas.style, { left: `${x}px`, top: `${y}px` });
        this.element.append(canvas);
        this.#squares.set(`${x} ${y}`, { canvas, x, y, isStale: true });
      }
  }

  /** @param {HTMLCanvasElement} canvas @param {BoardView} view @param {Scene} scene
   * @param {Record<string, string>} colours */
  #paint(canvas, view, { maze, collected = 0, firstHalf, cursor, isReview }, colours) {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const painter = new Painter(pen, view, this.hasThinWalls);
    this.#picture?.paint(pen, view, colours);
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
const wholeTiles = (trail) =>
  trail.map((it, index) =>
    index < trail.length - 1 ? it : [Math.round(it[0]), Math.round(it[1])],
  );

/** The tiles of both lines, from where they part. @param {Tile[]} before @param {Tile[]} after */
function changedTiles(before, after) {
  let shared = 0;
  while (before[shared] && after[shared] && same(before[shared], after[shared])) shared++;
  return [...before.slice(shared), ...after.slice(shared)];
}
