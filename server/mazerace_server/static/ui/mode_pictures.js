// A tiny maze for each mode, which shows what the mode is about.

import { Board } from "../game/board.js";
import { FOG, KnownMaze } from "../game/known_maze.js";
import { racerLook } from "./looks.js";

/** @import { MazeData, Mode, Tile } from "../net/protocol.js" */

/** @param {string} inside The rows within the outer wall, with spaces between them. */
function walled(inside) {
  const rows = inside.split(" ").map((row) => `#${row}#`);
  const edge = "#".repeat(rows[0].length);
  return [edge, ...rows, edge];
}

const OPEN = walled("......... .###.#.#. ...#...#. .#.###.#. .#.......");
const RINK = walled("....#.... ......... .#.....#. ......... ...#.....");
const WINDING = walled("...#..... ##.#.###. ...#.#... .###.#.## .....#...");
/** @type {Tile[]} */
const ICE = RINK.flatMap((line, row) =>
  [...line].flatMap((it, col) => (it === "." ? [/** @type {Tile} */ ([row, col])] : [])),
);

/** @type {Record<Mode["name"], Partial<MazeData> & {rows: string[], route: string}>} */
const PICTURES = {
  sprint: { rows: OPEN, route: "RRRRDDRRDD" },
  classic: { rows: WINDING, route: "RRDDLLDDRRRRUU" },
  expert: {
    rows: walled(
      ".....#....... .###.#.#.###. ...#...#...#. ##.#####.#.## ...#.....#... .###.#######. .#...#.......",
    ),
    goal: [7, 13],
    route: "RRRRDDRRUURRDD",
  },
  fog: { rows: WINDING, route: "RRDD" },
  treasure: { rows: OPEN, route: "RR", checkpoints: [[1, 9], [3, 3], [3, 7], [5, 1]] }, // prettier-ignore
  doors: { rows: OPEN, route: "DD", doors: [{ key: [3, 3], door: [5, 7] }, { key: [1, 5], door: [3, 9] }] }, // prettier-ignore
  portals: { rows: WINDING, route: "RR", portals: [[[3, 1], [1, 9]], [[5, 5], [3, 7]]] }, // prettier-ignore
  ice: { rows: RINK, route: "RRRDDD", ice: ICE },
  gates: { rows: OPEN, route: "RR", gates: [{ at: [1, 7], dir: "right" }, { at: [3, 5], dir: "up" }, { at: [5, 7], dir: "left" }] }, // prettier-ignore
};
const SIGHT = 3;

/** @param {Mode["name"]} name @param {number} look */
export function modePicture(name, look) {
  const { route, ...layout } = PICTURES[name];
  const maze = new KnownMaze({ start: [1, 1], goal: [5, 9], ...layout });
  const trail = maze.pathOf(route);
  const at = trail[trail.length - 1];
  if (name === "fog")
    maze.tiles = maze.tiles.map((tile, index) => {
      const away = Math.hypot(Math.floor(index / maze.width) - at[0], (index % maze.width) - at[1]);
      return away > SIGHT ? FOG : tile;
    });
  const board = new Board();
  board.setAttribute("aria-hidden", "true");
  board.draw({ maze, trail, racers: [{ at, look: racerLook(look) }] });
  return board;
}
