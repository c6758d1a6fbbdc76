// What moves on a board: racers, rings and pointers. Each is an element of its own, so that a
// frame only changes where they are, and paints nothing.

import { copyPicture } from "./copy_picture.js";
import { JUMP_MS } from "./jumps.js";
import { neighbour } from "./movement.js";
import { THIN_WALL_SCALE } from "./painter.js";
import { landmarksLeft, twinsNear } from "./piece_drawing.js";
import { token } from "./racer_sprites.js";
import { arrow, arrowKey, hand } from "./sprites.js";

/** @import { Scene } from "./board.js" */
/** @import { BoardView } from "./board_view.js" */
/** @import { Jump } from "./jumps.js" */
/** @import { Direction, Tile } from "../net/protocol.js" */
/** @typedef {{colour: string, point: [number, number], size: number}} Dot */
/**
 * @typedef {object} Mark
 * @property {HTMLElement} element
 * @property {HTMLCanvasElement} canvas
 * @property {HTMLCanvasElement} [sprite]
 * @property {[number, number]} [point]
 * @property {Direction} [facing]
 * @property {string} [colour]
 * @property {string} [transform]
 * @property {number} frame The last one that it was shown in.
 */

// In CSS pixels.
const [SMALLEST_RACER, POINTER, SMALLEST_KEY, HAND] = [17, 22, 20, 64];
// A crowd of faces would hide your own racer, and each element costs time in every frame.
const [MOST_WITH_FACES, PATCH_OF_DOT] = [16, 0.25];
const TOUCH = matchMedia("(pointer: coarse)");

export class MovingLayer {
  element = document.createElement("div");
  /** @type {Map<string, Mark>} */ #marks = new Map();
  #frame = 0;

  /** @param {BoardView} view @param {Scene} scene @param {boolean} hasThinWalls */
  draw(view, scene, hasThinWalls) {
    this.#frame++;
    const { highlights = [], jumps = [] } = scene;
    for (const tile of highlights)
      this.#ring(`${tile}`, "pulse", view.fromCorner(tile), view.sizeOf(2.3, 34));
    for (const jump of jumps) this.#jump(view, jump);
    this.#racers(view, scene, hasThinWalls ? THIN_WALL_SCALE : 1);
    if (scene.lesson) this.#lesson(view, scene.lesson);
    if (scene.focus) this.#pointers(view, scene, scene.focus);
    for (const [name, { element, frame }] of this.#marks) {
      if (frame === this.#frame) continue;
      element.remove();
      this.#marks.delete(name);
    }
  }

  /** The picture of the racer who is on top, for animating. */
  get topRacer() {
    return this.element.querySelector(".top canvas");
  }

  /** @param {BoardView} view @param {Scene} scene @param {number} scale */
  #racers(view, { racers = [], focus, isReview }, scale) {
    const isCrowd = focus && !isReview && racers.length > MOST_WITH_FACES;
    /** @type {Map<string, Dot>} */
    const dots = new Map();
    for (const [index, { at, look }] of racers.entries()) {
      const size = view.sizeOf(scale * (look.isYours ? 1.4 : 1.15), SMALLEST_RACER);
      if (!view.shows(view.centre(at), size)) continue;
      const isTop = index === racers.length - 1;
      if (isCrowd && !isTop) {
        const point = view.fromCorner(at);
        // Of the dots in one small patch, only the top one would be seen.
        const patch = point.map((it) => Math.round(it / (size * PATCH_OF_DOT)));
        dots.set(`${patch}`, { colour: look.colour, point, size });
        continue;
      }
      const kind = isTop ? "racer top" : "racer";
      const [mark, point] = [this.#mark(look.name, kind), view.fromCorner(at)];
      const [across, down] = point.map((it, axis) => it - (mark.point ?? point)[axis]);
      if (Math.abs(across) > Math.abs(down)) mark.facing = across > 0 ? "right" : "left";
      else if (down) mark.facing = down > 0 ? "down" : "up";
      show(mark, token(look, size, mark.facing), point);
    }
    for (const [index, dot] of [...dots.values()].entries()) this.#dot(index, dot);
  }

  /** @param {number} index @param {Dot} dot */
  #dot(index, { colour, point, size }) {
    const mark = this.#mark(`${index} ${size}`, "dot");
    if (colour !== mark.colour)
      Object.assign(mark.element.style, { backgroundColor: colour, fontSize: `${size}px` });
    mark.colour = colour;
    move(mark, point);
  }

  /** An arrow on each way that is open, and on a touch screen a hand that swipes along the first.
   * @param {BoardView} view @param {NonNullable<Scene["lesson"]>} lesson */
  #lesson(view, { at, ways, showsSwipe }) {
    const [size, [x, y]] = [view.sizeOf(1.2, SMALLEST_KEY), view.fromCorner(at)];
    for (const way of ways) {
      const shown = view.wayOnScreen(way);
      const [down, across] = neighbour([0, 0], shown);
      const mark = this.#mark(way, `prompt ${shown}`);
      show(mark, arrowKey(shown, size), [x + 1.25 * size * across, y + 1.25 * size * down]);
    }
    if (!showsSwipe || !TOUCH.matches || !ways.length) return;
    const mark = this.#mark("", `swipe ${view.wayOnScreen(ways[0])}`);
    // The hand keeps to the half of the board that the racer isn't in.
    const down = (y + view.top < view.height / 2 ? 0.72 : 0.28) * view.height;
    show(mark, hand(view.sizeOf(0, HAND)), [view.width / 2 - view.left, down - view.top]);
  }

  /** At the edge of the board, points to whatever is out of view and still to be reached, and to
   * where a portal nearby comes out. @param {BoardView} view @param {Scene} scene @param {Tile} focus */
  #pointers(view, { maze, collected = 0 }, focus) {
    const size = view.sizeOf(0, POINTER);
    /** @type {(value: number, span: number) => number} */
    const within = (value, span) => Math.min(Math.max(value, 1.6 * size), span - 1.6 * size);
    const landmarks = [...landmarksLeft(maze, collected), ...twinsNear(maze, focus)];
    for (const { at, sprite } of landmarks) {
      const [x, y] = view.centre(at);
      if (view.shows([x, y], 0)) continue;
      const [edgeX, edgeY] = [within(x, view.width), within(y, view.height)];
      /** @type {[number, number]} */
      const point = [edgeX - view.left, edgeY - view.top];
      show(this.#mark(`${at}`, "landmark"), sprite(size), point);
      show(this.#mark(`${at}`, "pointer"), arrow(size, Math.atan2(y - edgeY, x - edgeX)), point);
    }
  }

  /** A dotted line between the two portals, and a ring that closes on the far one.
   * @param {BoardView} view @param {Jump} jump */
  #jump(view, { from, to, ageMs }) {
    const [[x, y], [toX, toY]] = [view.fromCorner(from), view.fromCorner(to)];
    const line = this.#mark(`${to}`, "jump-line");
    Object.assign(line.element.style, {
      width: `${Math.hypot(toX - x, toY - y)}px`,
      borderTopWidth: `${view.sizeOf(0.22, 4)}px`,
    });
    move(line, [x, y], `rotate(${Math.atan2(toY - y, toX - x)}rad)`);
    const ring = this.#ring(`${to}`, "jump-ring", [toX, toY], view.sizeOf(2.2, 32));
    for (const it of [line, ring]) it.element.style.opacity = String(1 - (ageMs / JUMP_MS) ** 3);
  }

  /** @param {string} name @param {string} kind @param {[number, number]} point @param {number} size */
  #ring(name, kind, point, size) {
    const mark = this.#mark(name, `ring ${kind}`);
    mark.element.style.fontSize = `${size}px`;
    move(mark, point);
    return mark;
  }

  /** @param {string} name @param {string} kind Its classes. */
  #mark(name, kind) {
    let mark = this.#marks.get(`${kind} ${name}`);
    if (!mark) {
      const [element, canvas] = [document.createElement("div"), document.createElement("canvas")];
      element.className = `mark ${kind}`;
      this.element.append(element);
      mark = { element, canvas, frame: 0 };
      this.#marks.set(`${kind} ${name}`, mark);
    }
    mark.frame = this.#frame;
    return mark;
  }
}

/** @param {Mark} mark @param {HTMLCanvasElement} sprite @param {[number, number]} point */
function show(mark, sprite, point) {
  const { canvas } = mark;
  if (sprite !== mark.sprite) {
    if (!mark.sprite || canvas.width !== sprite.width) {
      canvas.width = canvas.height = sprite.width;
      canvas.style.margin = `${-Math.round(sprite.width / 2)}px`;
      mark.element.append(canvas);
    }
    copyPicture(sprite, canvas);
    mark.sprite = sprite;
  }
  move(mark, point);
}

/** @param {Mark} mark @param {[number, number]} point */
function move(mark, point, turn = "") {
  const transform = `translate(${Math.round(point[0])}px, ${Math.round(point[1])}px) ${turn}`;
  if (transform !== mark.transform) mark.element.style.transform = mark.transform = transform;
  mark.point = point;
}
