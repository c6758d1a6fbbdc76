// The step and steering rules. The Python copy is held to the same cases: tests/cases/.

/** @import { Direction, Tile } from "../net/protocol.js" */
/** @typedef {{isWall(tile: Tile): boolean, isKnown(tile: Tile): boolean}} Terrain */

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];
const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };

/** @type {(a: Tile, b: Tile) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(tile: Tile, way: Direction) => Tile} */
export const neighbour = ([row, col], way) => [row + OFFSETS[way][0], col + OFFSETS[way][1]];

/** @type {(terrain: Terrain, at: Tile, way: Direction) => Tile} */
export const step = (terrain, at, way) =>
  terrain.isWall(neighbour(at, way)) ? at : neighbour(at, way);

/** One press runs along the corridor, round its bends, to a junction or a dead end. */
export class Running {
  /** @type {Direction | null} */ #heading = null;
  /** @type {Direction | null} */ #turn = null;
  #settingOff = false;

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
  }

  get busy() {
    return this.#heading !== null;
  }

  /** @param {Direction} way @param {Tile} at */
  press(way, at) {
    if (this.#heading && way !== OPPOSITE[this.#heading]) this.#turn = way;
    else if (step(this.terrain, at, way) !== at)
      [this.#heading, this.#settingOff, this.#turn] = [way, true, null];
  }

  stop() {
    [this.#heading, this.#settingOff, this.#turn] = [null, false, null];
  }

  /** Null while still busy means that the way on is hidden in fog.
   * @param {Tile} at @param {boolean} isStop A checkpoint or the goal, which is like a junction. */
  nextStep(at, isStop) {
    const { terrain } = this;
    if (!this.#heading || this.#settingOff) {
      this.#settingOff = false;
      return this.#heading;
    }
    const back = OPPOSITE[this.#heading];
    const ways = DIRECTIONS.filter((way) => way !== back && step(terrain, at, way) !== at);
    if (ways.length === 1 && !isStop) this.#heading = ways[0];
    else if (!ways.every((way) => terrain.isKnown(neighbour(at, way)))) return null;
    else [this.#heading, this.#turn] = [ways.find((way) => way === this.#turn) ?? null, null];
    return this.#heading;
  }
}

/** One press is one step. Presses wait their turn. */
export class Stepping {
  /** @type {Direction[]} */ #presses = [];

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
  }

  get busy() {
    return this.#presses.length > 0;
  }

  /** @param {Direction} way */
  press(way) {
    this.#presses.push(way);
  }

  stop() {
    this.#presses = [];
  }

  /** @param {Tile} at */
  nextStep(at) {
    for (let way; (way = this.#presses.shift()); )
      if (step(this.terrain, at, way) !== at) return way;
    return null;
  }
}
