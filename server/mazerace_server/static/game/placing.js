// Putting pieces on a maze and taking them off. The limits are those of mazerace/pieces.py.

import { same } from "./movement.js";

/** @import { KnownMaze } from "./known_maze.js" */
/** @import { Direction, Pieces, Tile } from "../net/protocol.js" */
/** @typedef {keyof Pieces} Kind */

export const LIMITS = {
  checkpoints: { most: 6, plural: "checkpoints" },
  doors: { most: 3, plural: "doors" },
  portals: { most: 4, plural: "pairs of portals" },
  gates: { most: 12, plural: "gates" },
};

/** @type {Record<Direction, Direction>} */
const CLOCKWISE = { up: "right", right: "down", down: "left", left: "up" };

/** A door goes with its key, and a portal with its twin.
 * @param {Required<Pieces>} pieces @param {Tile} tile @returns {Required<Pieces>} */
function without({ checkpoints, doors, portals, gates, ice }, tile) {
  const isElsewhere = (/** @type {Tile} */ it) => !same(it, tile);
  return {
    checkpoints: checkpoints.filter(isElsewhere),
    doors: doors.filter(({ door, key }) => [door, key].every(isElsewhere)),
    portals: portals.filter((pair) => pair.every(isElsewhere)),
    gates: gates.filter(({ at }) => isElsewhere(at)),
    ice: ice.filter(isElsewhere),
  };
}

/** @param {KnownMaze} maze @param {Tile} tile */
export function kindAt({ pieces }, tile) {
  const rest = without(pieces, tile);
  const kinds = /** @type {Kind[]} */ (Object.keys(rest));
  return kinds.find((kind) => rest[kind].length < pieces[kind].length);
}

/** Makes a tile bare floor. @param {KnownMaze} maze @param {Tile} tile */
export function clear(maze, tile) {
  maze.pieces = without(maze.pieces, tile);
  maze.learn(tile, false);
}

/** @param {KnownMaze} maze @param {Kind} kind
 * @param {Tile[]} tiles A door then its key, two portals, or the one tile of any other piece. */
export function add(maze, kind, tiles) {
  for (const tile of tiles) clear(maze, tile);
  const [{ pieces }, [first, second]] = [maze, tiles];
  if (kind === "doors") pieces.doors.push({ door: first, key: second });
  else if (kind === "portals") pieces.portals.push([first, second]);
  else if (kind === "gates") pieces.gates.push({ at: first, dir: alongCorridor(maze, first) });
  else pieces[kind].push(first);
}

/** @param {KnownMaze} maze @param {Tile} tile */
export function turnGate(maze, tile) {
  for (const gate of maze.pieces.gates) if (same(gate.at, tile)) gate.dir = CLOCKWISE[gate.dir];
}

/** @param {KnownMaze} maze @param {Tile} tile @returns {Direction} */
const alongCorridor = (maze, [row, col]) =>
  maze.isWall([row, col - 1]) || maze.isWall([row, col + 1]) ? "down" : "right";
