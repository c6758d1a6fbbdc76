// Small pictures for the board, each drawn once and then stamped.

/** @import { Direction } from "../net/protocol.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#1d1740";
export const QUARTER_TURNS = { right: 0, down: 1, left: 2, up: 3 };
const MOST_CACHED = 800;
const [ARROW_STEP, ARROW_SPAN] = [Math.PI / 24, 2.6];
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

/** @type {(x: number, y: number, radius: number) => string} */
export const circle = (x, y, r) =>
  `M${x + r} ${y}a${r} ${r} 0 1 0 ${-2 * r} 0a${r} ${r} 0 1 0 ${2 * r} 0`;

export const DISC = circle(0, 0, 0.9);

/** @param {number} size */
export const startPad = (size) =>
  sprite("start", size, (pen) => {
    Object.assign(pen, { strokeStyle: "#19b47f", lineWidth: 0.2 });
    outlined(pen, circle(0, 0, 0.55), "#c5f5e1");
  });

/** @param {number} size */
export const flag = (size) =>
  sprite("flag", size, (pen) => {
    Object.assign(pen, { lineWidth: 0.09, lineCap: "round" });
    outlined(pen, circle(0, 0, 0.94), "#3ddc97");
    pen.transform(1, -0.1, 0, 1, 0, 0);
    outlined(pen, "M-.45 .62V-.55H.6V.15H-.45", "#fff");
    pen.fillStyle = INK;
    for (let square = 0; square < 6; square += 2)
      pen.fillRect(-0.45 + 0.35 * (square % 3), -0.55 + 0.35 * Math.floor(square / 3), 0.35, 0.35);
  });

/** @param {Direction} way @param {number} size */
export const arrowKey = (way, size) =>
  sprite(`arrow key ${way}`, size, (pen) => {
    Object.assign(pen, { strokeStyle: "#4a35d0", lineWidth: 0.5, lineCap: "round" });
    outlined(pen, "M-.65 -.65H.65V.65H-.65Z", "#4a35d0");
    pen.rotate((QUARTER_TURNS[way] * Math.PI) / 2);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.22 });
    pen.stroke(new Path2D("M-.45 0H.45M.05 -.4L.45 0L.05 .4"));
  });

/** @param {number} size */
export const hand = (size) =>
  sprite("hand", size, (pen) => {
    pen.fillStyle = "#ffc821aa";
    pen.fill(new Path2D(circle(-0.16, -0.62, 0.36)));
    pen.lineWidth = 0.07;
    const fingers =
      "M-.3 .25V-.62A.14 .14 0 0 1 -.02 -.62V-.12Q.2 -.26 .24 -.04Q.46 -.16 .48 .06Q.72 0 .7 .24";
    outlined(pen, `${fingers}Q.72 .7 .5 .92H-.16L-.66 .26Q-.58 -.02 -.3 .25Z`, "#fff");
  });

/** @param {boolean} isUncollected @param {number} size */
export const checkpoint = (isUncollected, size) =>
  sprite(`checkpoint ${isUncollected}`, size, (pen) => {
    pen.lineWidth = 0.11;
    if (isUncollected) {
      outlined(pen, "M0 -.92L.86 0L0 .92L-.86 0Z", "#ff5fc8");
      pen.fillStyle = "#ffffff90";
      pen.fill(new Path2D("M0 -.76V0H-.7Z"));
    } else {
      pen.strokeStyle = "#c06aa5";
      pen.stroke(new Path2D("M0 -.55L.55 0L0 .55L-.55 0Z"));
    }
  });

/** An arrow beside something of this size. It is drawn turned, since a turned element is slow to show.
 * @param {number} size @param {number} angle */
export function arrow(size, angle) {
  const turned = Math.round(angle / ARROW_STEP);
  return sprite(`arrow ${turned}`, Math.round(ARROW_SPAN * size), (pen) => {
    pen.rotate(turned * ARROW_STEP);
    pen.scale(1 / ARROW_SPAN, 1 / ARROW_SPAN);
    outlined(pen, "M2.4 0L1.6 .6V-.6Z", "#fff");
  });
}
