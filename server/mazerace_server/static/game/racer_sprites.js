// The racers: eight creatures, which differ in outline so that colour isn't needed to tell them apart.

import { neighbour } from "./movement.js";
import { DISC, INK, circle, outlined, sprite, write } from "./sprites.js";

/** @import { Direction } from "../net/protocol.js" */
/** @import { Look } from "../ui/looks.js" */

const HEAD = circle(0, 0.16, 0.72);
const SMILE = "M-.15 .48Q0 .62 .15 .48";

/** `behind` is drawn under the head, and `face` over it.
 * @type {Record<string, {head?: string, behind?: string, face?: string, beak?: string, eyesAt?: number}>} */
const SHAPES = {
  cat: {
    behind: "M-.7 0L-.72 -.86L-.1 -.5ZM.7 0L.72 -.86L.1 -.5Z",
    face: "M-.22 .48Q-.11 .62 0 .46Q.11 .62 .22 .48",
  },
  frog: {
    head: "M-.72 -.12A.37 .37 0 1 1 -.06 -.36H.06A.37 .37 0 1 1 .72 -.12C1.2 .6 .6 .84 0 .84S-1.2 .6 -.72 -.12Z",
    face: "M-.42 .3Q0 .66 .42 .3",
    eyesAt: -0.3,
  },
  rabbit: {
    head: circle(0, 0.28, 0.63),
    behind: "M-.45 0C-.95 -1.2 0 -1.25 -.08 -.2ZM.45 0C.95 -1.2 0 -1.25 .08 -.2Z",
    face: "M-.1 .58H.1M0 .58V.7",
    eyesAt: 0.22,
  },
  robot: {
    head: "M-.6 -.42H.6Q.8 -.42 .8 -.22V.66Q.8 .86 .6 .86H-.6Q-.8 .86 -.8 .66V-.22Q-.8 -.42 -.6 -.42Z",
    behind: `M0 -.4V-.6${circle(0, -0.76, 0.16)}`,
    face: "M-.3 .56H.3",
  },
  bear: { behind: circle(-0.56, -0.46, 0.3) + circle(0.56, -0.46, 0.3), face: SMILE },
  chick: {
    behind: "M-.2 -.5L-.42 -.86L-.1 -.72L.04 -.95L.16 -.7L.46 -.82L.22 -.5Z",
    beak: "M-.2 .38H.2L0 .68Z",
  },
  bull: {
    behind: "M-.66 0Q-1.1 -.4 -.78 -.88Q-.7 -.45 -.3 -.42ZM.66 0Q1.1 -.4 .78 -.88Q.7 -.45 .3 -.42Z",
    face: "M-.14 .52V.58M.14 .52V.58",
  },
  octopus: {
    head: "M-.72 .2C-.9 -1.15 .9 -1.15 .72 .2Q1.1 .8 .5 .66Q.4 1.08 .1 .72H-.1Q-.4 1.08 -.5 .66Q-1.1 .8 -.72 .2Z",
    face: "M-.12 .34Q0 .46 .12 .34",
    eyesAt: -0.06,
  },
  ghost: {
    head: "M-.7 .86V-.1A.7 .7 0 0 1 .7 -.1V.86L.35 .58L0 .86L-.35 .58Z",
    eyesAt: -0.08,
  },
};

/** @param {Look} look @param {number} size @param {Direction} [facing] */
export const token = ({ name, creature, colour, isYours }, size, facing) =>
  sprite(`${name} ${colour} ${isYours} ${facing}`, size, (pen) => {
    if (!creature) {
      outlined(pen, DISC, colour);
      return write(pen, name, name.length > 1 ? 0.95 : 1.2, INK);
    }
    Object.assign(pen, { lineWidth: 0.1, lineCap: "round" });
    if (isYours) {
      Object.assign(pen, { strokeStyle: "#ffb400", lineWidth: 0.14 });
      outlined(pen, circle(0, 0, 0.92), "#fff3c4");
      Object.assign(pen, { strokeStyle: INK, lineWidth: 0.1 });
      pen.scale(0.8, 0.8);
    }
    const { head = HEAD, behind = "", face = "", beak = "", eyesAt = 0.08 } = SHAPES[creature];
    outlined(pen, behind, colour);
    outlined(pen, head, colour);
    const [down, across] = facing ? neighbour([0, 0], facing) : [0, 0];
    pen.translate(0.06 * across, 0.04 * down);
    pen.lineWidth = 0.08;
    pen.stroke(new Path2D(face));
    outlined(pen, beak, "#ff7a1a");
    for (const x of [-0.3, 0.3]) {
      pen.fillStyle = "#fff";
      pen.fill(new Path2D(circle(x, eyesAt, 0.24)));
      pen.fillStyle = INK;
      pen.fill(new Path2D(circle(x + 0.09 * across, eyesAt + 0.09 * down, 0.135)));
    }
  });
