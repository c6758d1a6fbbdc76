// Where a racer is drawn. It slides along the corridors towards the tile that it is really on.

import { JUMP_MS, partWay } from "./jumps.js";
import { DIRECTIONS, same } from "./movement.js";

/** @import { Jump } from "./jumps.js" */
/** @import { Movement, State } from "./movement.js" */
/** @import { Tile } from "../net/protocol.js" */

const LONGEST_WALK = 8;
const EVERY_PICKUP = ~0;

export class SlidingRacer {
  /** @type {Tile[]} The tile after each step that is yet to be shown. */ #queued = [];
  /** @type {{from: Tile, to: Tile, at: number} | null} */ #lastJump = null;
  #movement;

  /** @param {Movement} movement @param {Tile} tile */
  constructor(movement, tile) {
    this.#movement = movement;
    this.target = tile;
    /** @type {Tile} Between tiles while moving. */
    this.shown = tile;
  }

  /** @returns {Jump | null} */
  get jump() {
    if (!this.#lastJump) return null;
    const { from, to, at } = this.#lastJump;
    const ageMs = performance.now() - at;
    return ageMs < JUMP_MS ? { from, to, ageMs } : null;
  }

  /** @param {Tile} tile */
  moveTo(tile) {
    if (same(tile, this.target)) return;
    const walk = shortWalk(this.#movement, this.target, tile, LONGEST_WALK - this.#queued.length);
    if (walk) this.#queued.push(...walk);
    else [this.shown, this.#queued] = [tile, []];
    this.target = tile;
  }

  /** Slides faster when more tiles are queued, so as to catch up. @param {number} tilesAtPace */
  slide(tilesAtPace) {
    let reach = tilesAtPace * (0.85 + 0.15 * this.#queued.length);
    while (this.#queued.length) {
      const [[row, col], after] = [this.shown, this.#queued[0]];
      const entrance = this.#movement.twinOf(after);
      const next = entrance ?? after;
      const gap = Math.hypot(next[0] - row, next[1] - col);
      if (gap > reach) {
        this.shown = partWay(this.shown, next, reach / gap);
        return;
      }
      reach -= gap;
      this.shown = after;
      this.#queued.shift();
      if (entrance) this.#lastJump = { from: entrance, to: after, at: performance.now() };
    }
  }
}

/** The tile after each step of a walk of at most `limit` steps, or null.
 * @param {Movement} movement @param {Tile} from @param {Tile} to @param {number} limit */
function shortWalk(movement, from, to, limit) {
  const isBeside = Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) === 1;
  if (limit > 0 && isBeside && !movement.twinOf(to)) return [to];
  /** @type {{state: State, walk: Tile[]}[]} */
  const queue = [{ state: { tile: from, collected: EVERY_PICKUP, heading: null }, walk: [] }];
  const seen = new Set();
  for (const { state, walk } of queue) {
    if (same(state.tile, to)) return walk;
    if (walk.length >= limit) continue;
    for (const way of DIRECTIONS) {
      const after = movement.step(state, way);
      const name = `${after?.tile} ${after?.heading}`;
      if (after && !seen.has(name)) queue.push({ state: after, walk: [...walk, after.tile] });
      seen.add(name);
    }
  }
  return null;
}
