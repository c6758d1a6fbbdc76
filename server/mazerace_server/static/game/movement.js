// What a step does to a racer's state. This is the browser's copy of mazerace/movement/rule.py,
// and tests/cases/movement.json holds both to the same answers.

/** @import { Direction, Pieces, Tile } from "../net/protocol.js" */
/** @typedef {{start: Tile, goal: Tile, pieces: Required<Pieces>, isWall(tile: Tile): boolean}} Terrain */
/** @typedef {{tile: Tile, collected: number, heading: Direction | null}} State
 * `collected` has a bit for each pickup. While sliding on ice, `heading` is the only way on. */

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];
/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };
const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/** @type {(a: Tile, b: Tile) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(tile: Tile, way: Direction) => Tile} */
export const neighbour = ([row, col], way) => [row + OFFSETS[way][0], col + OFFSETS[way][1]];

/** A maze's pieces, with an empty list for each kind that it lacks.
 * @param {Pieces} maze @returns {Required<Pieces>} */
export function piecesOf({ checkpoints = [], doors = [], portals = [], gates = [], ice = [] }) {
  return { checkpoints, doors, portals, gates, ice };
}

/** Tiles are arrays, which a Map would compare by identity. @param {Tile} tile */
const nameOf = (tile) => tile.join();

export class Movement {
  #needed;
  #twins;
  #arrows;
  #ice;

  /** @param {Terrain} terrain */
  constructor(terrain) {
    const { checkpoints, doors, portals, gates, ice } = terrain.pieces;
    this.terrain = terrain;
    /** @type {State} */
    this.start = { tile: terrain.start, collected: 0, heading: null };
    /** The tiles that a racer collects by touching them. */
    this.pickups = [...checkpoints, ...doors.map(({ key }) => key)];
    this.#needed = (1 << checkpoints.length) - 1;
    /** @type {Map<string, Tile>} */
    this.#twins = new Map();
    for (const [a, b] of portals) this.#twins.set(nameOf(a), b).set(nameOf(b), a);
    this.#arrows = new Map(gates.map(({ at, dir }) => [nameOf(at), dir]));
    this.#ice = new Set(ice.map(nameOf));
  }

  /** Null if the racer can't step that way.
   * @param {State} state @param {Direction} way @returns {State | null} */
  step(state, way) {
    const tile = neighbour(state.tile, way);
    if ((state.heading ?? way) !== way || !this.#allows(state.tile, way)) return null;
    if (!this.#canEnter(state, tile, way)) return null;
    const slidesOn = this.isIce(tile) && this.#canEnter(state, neighbour(tile, way), way);
    return {
      tile: this.twinOf(tile) ?? tile,
      collected: state.collected | this.#bitAt(tile),
      heading: slidesOn ? way : null,
    };
  }

  /** @param {Tile} tile */
  twinOf(tile) {
    return this.#twins.get(nameOf(tile));
  }

  /** @param {Tile} tile */
  isIce(tile) {
    return this.#ice.has(nameOf(tile));
  }

  /** @param {{collected: number}} state @param {Tile} tile */
  isLocked({ collected }, tile) {
    const door = this.terrain.pieces.doors.find(({ door }) => same(door, tile));
    return Boolean(door && this.#bitAt(door.key) & ~collected);
  }

  /** @param {State} state */
  isFinished({ tile, collected }) {
    return same(tile, this.terrain.goal) && (collected & this.#needed) === this.#needed;
  }

  /** Whether a run stops after this step even in a corridor, since the way on may be back.
   * @param {State} before @param {State} after */
  isStop(before, after) {
    const hasArrived = same(after.tile, this.terrain.goal) || Boolean(this.twinOf(after.tile));
    return hasArrived || this.isIce(after.tile) || after.collected !== before.collected;
  }

  /** Whether the step to this state is hard to take back, so that no run strays into it.
   * @param {State} after */
  needsAim({ tile }) {
    return [this.#twins, this.#arrows, this.#ice].some((tiles) => tiles.has(nameOf(tile)));
  }

  /** The tiles still to be touched before the goal counts. @param {State} state */
  targets({ collected }) {
    return this.pickups.filter((tile) => this.#bitAt(tile) & this.#needed & ~collected);
  }

  /** The start, then the state after each letter. @param {string} route */
  statesAlong(route) {
    let state = this.start;
    const after = (/** @type {string} */ letter) =>
      (state = this.step(state, DIRECTIONS["UDLR".indexOf(letter)]) ?? state);
    return [this.start, ...Array.from(route, after)];
  }

  /** @param {State} state @param {Tile} tile @param {Direction} way */
  #canEnter(state, tile, way) {
    return !this.terrain.isWall(tile) && !this.isLocked(state, tile) && this.#allows(tile, way);
  }

  /** Whether no gate on this tile points another way. @param {Tile} tile @param {Direction} way */
  #allows(tile, way) {
    return (this.#arrows.get(nameOf(tile)) ?? way) === way;
  }

  /** @param {Tile} tile */
  #bitAt(tile) {
    const index = this.pickups.findIndex((it) => same(it, tile));
    return index < 0 ? 0 : 1 << index;
  }
}
