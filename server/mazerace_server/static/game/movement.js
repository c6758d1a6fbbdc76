// What a step does to a racer's state. This is the browser's copy of mazerace/movement/rule.py,
// and tests/cases/movement.json holds both to the same answers.

/** @import { Direction, Pieces, Tile } from "../net/protocol.js" */
/** @typedef {{start: Tile, goal: Tile, pieces: Required<Pieces>, isWall(tile: Tile): boolean}} Terrain */
/** @typedef {{tile: Tile, collected: number}} State `collected` has a bit for each pickup. */

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];
/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };
const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/** @type {(a: Tile, b: Tile) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(tile: Tile, way: Direction) => Tile} */
export const neighbour = ([row, col], way) => [row + OFFSETS[way][0], col + OFFSETS[way][1]];

/** A maze's pieces, with an empty list for each kind that it lacks. @param {Pieces} maze */
export const piecesOf = ({ checkpoints = [] }) => ({ checkpoints });

export class Movement {
  #needed;

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
    /** @type {State} */
    this.start = { tile: terrain.start, collected: 0 };
    /** The tiles that a racer collects by touching them. */
    this.pickups = terrain.pieces.checkpoints;
    this.#needed = (1 << this.pickups.length) - 1;
  }

  /** Null if the racer can't step that way.
   * @param {State} state @param {Direction} way @returns {State | null} */
  step(state, way) {
    const tile = neighbour(state.tile, way);
    if (this.terrain.isWall(tile)) return null;
    return { tile, collected: state.collected | this.#bitAt(tile) };
  }

  /** @param {State} state */
  isFinished({ tile, collected }) {
    return same(tile, this.terrain.goal) && (collected & this.#needed) === this.#needed;
  }

  /** Whether a run stops after this step even in a corridor, since the way on may be back.
   * @param {State} before @param {State} after */
  isStop(before, after) {
    return same(after.tile, this.terrain.goal) || after.collected !== before.collected;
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

  /** @param {Tile} tile */
  #bitAt(tile) {
    const index = this.pickups.findIndex((it) => same(it, tile));
    return index < 0 ? 0 : 1 << index;
  }
}
