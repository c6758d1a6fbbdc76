// A stage's maze in miniature. The map has dozens, so each is a small SVG rather than a board.

import { KnownMaze } from "../game/known_maze.js";
import { suitsThinWalls } from "../game/maze_picture.js";
import { fetchStage } from "../net/campaign.js";
import { fill, h } from "./dom.js";

/** @import { Tile } from "../net/protocol.js" */

/** Empty until it comes near the window. @param {string} id */
export function stagePicture(id) {
  const holder = h("span", { class: "stage-picture", "aria-hidden": "true" });
  /** @param {IntersectionObserverEntry[]} entries */
  const load = async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const detail = await fetchStage(id).catch(() => null);
    if (detail) fill(holder, detail.maze ? drawing(new KnownMaze(detail.maze)) : coveredMaze());
  };
  const observer = new IntersectionObserver(load, { rootMargin: "300px" });
  observer.observe(holder);
  return holder;
}

/** In place of a maze that mustn't be seen yet. */
export const coveredMaze = () => h("span", { class: "covered", "aria-hidden": "true" }, "?");

/** @param {KnownMaze} maze */
function drawing(maze) {
  const { width, height, start, goal, pieces } = maze;
  /** @param {Tile[]} tiles */
  const dots = (tiles) => tiles.map(([row, col]) => `M${col} ${row}h0`).join("");
  const layers = {
    [pieces.ice.length ? "sand" : "floor"]: `M0 0H${width - 1}V${height - 1}H0z`,
    ice: dots(pieces.ice),
    [suitsThinWalls(maze) ? "thin-walls" : "walls"]: wallLines(maze),
    gates: dots(pieces.gates.map(({ at }) => at)),
    doors: dots(pieces.doors.map(({ door }) => door)),
    keys: dots(pieces.doors.map(({ key }) => key)),
    portals: dots(pieces.portals.flat()),
    checkpoints: dots(pieces.checkpoints),
    start: dots([start]),
    goal: dots([goal]),
  };
  const picture = svg("svg", { viewBox: `-0.5 -0.5 ${width} ${height}` });
  picture.append(...Object.entries(layers).map(([name, d]) => svg("path", { class: name, d })));
  return picture;
}

/** From each wall to those on its right and below it, and round each block of four. @param {KnownMaze} maze */
function wallLines(maze) {
  /** @param {Tile} tile */
  const isWall = (tile) => maze.holds(tile) && maze.isWall(tile);
  let lines = "";
  for (let row = 0; row < maze.height; row++)
    for (let col = 0; col < maze.width; col++) {
      if (!isWall([row, col])) continue;
      const [right, below] = [isWall([row, col + 1]), isWall([row + 1, col])];
      const isBlock = right && below && isWall([row + 1, col + 1]);
      lines += `M${col} ${row}${isBlock ? "h1v1h-1z" : `h${Number(right)}`}`;
      if (below) lines += `M${col} ${row}v1`;
    }
  return lines;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
