// Floor, fog and walls, for the part of a maze that a view shows.

import { FLOOR, FOG, WALL } from "./known_maze.js";

/** @import { BoardView } from "./board_view.js" */
/** @import { KnownMaze } from "./known_maze.js" */
/** @typedef {"thin" | "rounded" | "square"} WallStyle */
/** @typedef {{top: number, left: number, bottom: number, right: number}} TileRange */

const [ICE, OUTSIDE] = [3, 4];
// With less solid wall than this, leaving it out would only cut notches in a rectangle.
const LEAST_SOLID_SHARE = 0.04;
// In tiles: the thickness of a wall, and the radius of its corners.
const WALL_SHAPES = { thin: [0.4, 0.19], rounded: [1, 0.22] };
const scratch = document.createElement("canvas");

/** Whether the maze is a grid of cells with walls between them. Only then does a thin wall leave
 * no gap that looks like a way through. @param {KnownMaze} maze */
export function suitsThinWalls({ tiles, width, height, pieces }) {
  for (let row = 0; row < height; row += 2)
    for (let col = 0; col < width; col += 2) if (tiles[row * width + col] === FLOOR) return false;
  return !pieces.ice.length;
}

export class MazePicture {
  #maze;
  /** The pixel for each kind of tile. */
  #inks;
  #wallColour;

  /** @param {KnownMaze} maze @param {WallStyle} style @param {Record<string, string>} colours */
  constructor(maze, style, colours) {
    // Beside ice, white floor would look like more ice, and black floor like a hole.
    const floor = maze.pieces.ice.length ? "sand" : "floor";
    const bytes = ["fog", floor, "wall", "ice"].flatMap((name) =>
      [1, 3, 5, 7].map((at) => parseInt(`${colours[name]}ff`.slice(at, at + 2), 16)),
    );
    this.#inks = new Uint32Array(Uint8Array.from([...bytes, 0, 0, 0, 0]).buffer);
    this.#wallColour = colours.wall;
    this.#maze = maze;
    this.style = style;
    /** What is drawn on each tile. */
    this.kinds = maze.tiles.slice();
    for (const tile of maze.pieces.ice) this.kinds[maze.index(tile)] = ICE;
    if (!maze.tiles.includes(FOG)) this.#leaveOutSolidWall();
    else if (style === "thin") this.#addCornerPosts();
  }

  /** @param {CanvasRenderingContext2D} pen @param {BoardView} view
   * @param {import("./square.js").Area} area */
  paint(pen, view, area) {
    const { width, height } = this.#maze;
    const first = view.tileAt(view.left + area.left, view.top + area.top);
    const last = view.tileAt(view.left + area.right, view.top + area.bottom);
    const range = {
      top: Math.max(0, first[0] - 1),
      left: Math.max(0, first[1] - 1),
      bottom: Math.min(height, last[0] + 2),
      right: Math.min(width, last[1] + 2),
    };
    if (range.top >= range.bottom || range.left >= range.right) return;
    const [straight, turned] = view.isTurned ? [0, view.tileSize] : [view.tileSize, 0];
    pen.setTransform(straight, turned, turned, straight, view.left, view.top);
    this.#paintGround(pen, range);
    if (this.style !== "square") this.#paintWalls(pen, range, this.#wallColour, this.style);
    pen.resetTransform();
  }

  /** Works in quarters of a tile, since the floor reaches to the middle of a thin wall's tile.
   * @param {CanvasRenderingContext2D} pen @param {TileRange} range */
  #paintGround(pen, { top, left, bottom, right }) {
    const parts = this.style === "square" ? 1 : 2;
    const image = new ImageData(parts * (right - left), parts * (bottom - top));
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0; y < image.height; y++)
      for (let x = 0; x < image.width; x++) {
        const [row, col] = [top + Math.floor(y / parts), left + Math.floor(x / parts)];
        let kind = this.#kindAt(row, col);
        if (kind === WALL && parts === 2)
          kind = this.#groundTowards(row, col, y % 2 ? 1 : -1, x % 2 ? 1 : -1);
        pixels[y * image.width + x] = this.#inks[kind];
      }
    // Resizing a canvas makes a new one, which costs more than a step's painting.
    if (scratch.width < image.width) scratch.width = image.width;
    if (scratch.height < image.height) scratch.height = image.height;
    scratch.getContext("2d")?.putImageData(image, 0, 0);
    pen.drawImage(scratch, 0, 0, image.width, image.height, left, top, right - left, bottom - top);
  }

  /** What lies under one corner of a wall's tile.
   * @param {number} row @param {number} col @param {number} down @param {number} across */
  #groundTowards(row, col, down, across) {
    const beside = [
      this.#kindAt(row + down, col),
      this.#kindAt(row, col + across),
      this.#kindAt(row + down, col + across),
    ];
    return [OUTSIDE, FOG, ICE, FLOOR].find((kind) => beside.includes(kind)) ?? WALL;
  }

  /** @param {CanvasRenderingContext2D} pen @param {TileRange} range @param {string} colour
   * @param {keyof typeof WALL_SHAPES} style */
  #paintWalls(pen, { top, left, bottom, right }, colour, style) {
    const [thickness, radius] = WALL_SHAPES[style];
    const half = thickness / 2 - radius;
    /** @type {(row: number, col: number) => boolean} */
    const isWall = (row, col) =>
      row >= top && row < bottom && col >= left && col < right && this.#kindAt(row, col) === WALL;
    pen.beginPath();
    for (let row = top; row < bottom; row++)
      for (let col = left; col < right; col++) {
        if (!isWall(row, col)) continue;
        let [across, down] = [0, 0];
        if (!isWall(row, col - 1)) while (isWall(row, col + across + 1)) across++;
        if (!isWall(row - 1, col)) while (isWall(row + down + 1, col)) down++;
        const isAlone = !down && !isWall(row, col - 1) && !isWall(row - 1, col);
        const [x, y] = [col + 0.5 - half, row + 0.5 - half];
        if (across || isAlone) pen.rect(x, y, across + 2 * half, 2 * half);
        if (down) pen.rect(x, y, 2 * half, down + 2 * half);
      }
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * radius });
    pen.fill();
    pen.stroke();
  }

  /** @param {number} row @param {number} col */
  #kindAt(row, col) {
    const { width, height } = this.#maze;
    if (row < 0 || row >= height || col < 0 || col >= width) return OUTSIDE;
    return this.kinds[row * width + col];
  }

  /** This shows a maze's shape. In fog, no such wall is ever in sight. */
  #leaveOutSolidWall() {
    const solid = [...this.kinds.keys()].filter((index) => isSolidWall(this.#maze, index));
    if (solid.length < LEAST_SOLID_SHARE * this.kinds.length) return;
    for (const index of solid) this.kinds[index] = OUTSIDE;
  }

  /** Without the posts at its ends, a thin wall seen through fog would be only a dot. */
  #addCornerPosts() {
    const { width, height } = this.#maze;
    for (let row = 0; row < height; row += 2)
      for (let col = 0; col < width; col += 2)
        if (
          this.#kindAt(row - 1, col) === WALL ||
          this.#kindAt(row + 1, col) === WALL ||
          this.#kindAt(row, col - 1) === WALL ||
          this.#kindAt(row, col + 1) === WALL
        )
          this.kinds[row * width + col] = WALL;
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
