// Small pictures for the board, each drawn once and then stamped.

/** @import { Look } from "../ui/looks.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#14141f";
const MOST_CACHED = 400;
/** @type {Map<string, HTMLCanvasElement>} */
const cache = new Map();

/** `draw` works in a square from -1 to 1.
 * @param {string} name @param {number} size @param {(pen: Pen) => void} draw */
export function sprite(name, size, draw) {
  const key = `${name} ${size}`;
  let canvas = cache.get(key);
  if (!canvas) {
    if (cache.size > MOST_CACHED) cache.clear();
    canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    cache.set(key, canvas);
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
    Object.assign(pen, { strokeStyle: INK, lineWidth: 0.14, lineJoin: "round" });
    draw(pen);
  }
  return canvas;
}

/** @param {Pen} pen @param {string} shape @param {string} colour */
export function outlined(pen, shape, colour) {
  const path = new Path2D(shape);
  pen.fillStyle = colour;
  pen.fill(path);
  pen.stroke(path);
}

/** Centred text. @param {Pen} pen @param {string} text @param {number} height @param {string} colour */
export function write(pen, text, height, colour) {
  // Some browsers won't draw a font of a pixel or two, however it is scaled.
  pen.scale(0.01, 0.01);
  const font = `800 ${100 * height}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, textAlign: "center" });
  pen.fillText(text, 0, 35.5 * height);
}

export const DISC = "M.9 0A.9 .9 0 1 0 -.9 0A.9 .9 0 1 0 .9 0";

/** @param {Look} look @param {number} size */
export const token = ({ glyph, colour }, size) =>
  sprite(`${glyph} ${colour}`, size, (pen) => {
    outlined(pen, DISC, colour);
    write(pen, glyph, glyph.length > 1 ? 0.95 : 1.2, INK);
  });

/** @param {number} size */
export const flag = (size) =>
  sprite("flag", size, (pen) => {
    outlined(pen, "M-.9 -.9H.9V.9H-.9Z", "#fff");
    pen.fillStyle = INK;
    for (let square = 0; square < 9; square += 2)
      pen.fillRect(-0.9 + 0.6 * (square % 3), -0.9 + 0.6 * Math.floor(square / 3), 0.6, 0.6);
  });

/** @param {boolean} isUncollected @param {number} size */
export const checkpoint = (isUncollected, size) =>
  sprite(`checkpoint ${isUncollected}`, size, (pen) => {
    if (isUncollected) return outlined(pen, "M0 -.92L.92 0L0 .92L-.92 0Z", "#ff5fc8");
    pen.strokeStyle = "#c06aa5";
    pen.stroke(new Path2D("M0 -.55L.55 0L0 .55L-.55 0Z"));
  });

/** @param {number} size */
export const arrow = (size) =>
  sprite("arrow", size, (pen) => outlined(pen, "M.9 0L.1 .6V-.6Z", "#fff"));
