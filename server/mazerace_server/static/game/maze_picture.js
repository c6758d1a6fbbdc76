// The maze at a pixel a tile, so that a frame costs the same at any size.

import { FOG, WALL } from "./known_maze.js";

/** @import { KnownMaze } from "./known_maze.js" */

const ICE = 3;
// With less solid wall than this, leaving it out would only cut notches in a rectangle.
const LEAST_SOLID_SHARE = 0.04;

export class MazePicture {
  #canvas = document.createElement("canvas");
  /** @type {unknown[]} */ #inputs = [];

  /** @param {KnownMaze} maze @param {Record<string, string>} colours */
  of(maze, colours) {
    const wanted = [maze, maze.revision, colours.wall];
    if (wanted.some((part, index) => part !== this.#inputs[index])) {
      this.#inputs = wanted;
      this.#paint(maze, colours);
    }
    return this.#canvas;
  }

  /** @param {KnownMaze} maze @param {Record<string, string>} colours */
  #paint(maze, colours) {
    const image = new ImageData(maze.width, maze.height);
    // Beside ice, white floor would look like more ice, and black floor like a hole.
    const floor = maze.pieces.ice.length ? "sand" : "floor";
    const bytes = ["fog", floor, "wall", "ice"].flatMap((name) =>
      [1, 3, 5, 7].map((at) => parseInt(`${colours[name]}ff`.slice(at, at + 2), 16)),
    );
    const inks = new Uint32Array(Uint8Array.from(bytes).buffer);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < pixels.length; index++) pixels[index] = inks[maze.tiles[index]];
    for (const tile of maze.pieces.ice) pixels[maze.index(tile)] = inks[ICE];
    // Leaving out solid wall shows a maze's shape. In fog, no such wall is ever in sight.
    if (!maze.tiles.includes(FOG)) {
      const solid = [...pixels.keys()].filter((index) => isSolidWall(maze, index));
      if (solid.length >= LEAST_SOLID_SHARE * pixels.length)
        for (const index of solid) pixels[index] = 0;
    }
    Object.assign(this.#canvas, { width: maze.width, height: maze.height });
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/** Whether a tile and all eight around it are wall. @param {KnownMaze} maze @param {number} index */
function isSolidWall({ tiles, width, height }, index) {
  const [row, col] = [Math.floor(index / width), index % width];
  for (let r = Math.max(0, row - 1); r <= Math.min(height - 1, row + 1); r++)
    for (let c = Math.max(0, col - 1); c <= Math.min(width - 1, col + 1); c++)
      if (tiles[r * width + c] !== WALL) return false;
  return true;
}
