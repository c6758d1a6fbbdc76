// A burst of paper, for a finish or a win.

import { REDUCED_MOTION } from "../game/jumps.js";
import { h } from "./dom.js";
import { COLOURS } from "./looks.js";

const [SCRAPS, MS] = [36, 1300];

/** @param {{x: number, y: number}} from A point in the window. */
export function throwConfetti({ x, y }) {
  if (REDUCED_MOTION.matches) return;
  for (let index = 0; index < SCRAPS; index++) {
    const scrap = h("i", { class: "confetti" });
    const [, background] = COLOURS[index % COLOURS.length];
    Object.assign(scrap.style, { left: `${x}px`, top: `${y}px`, background });
    const [angle, reach] = [2 * Math.PI * Math.random(), 50 + 130 * Math.random()];
    const [across, down] = [reach * Math.cos(angle), reach * Math.sin(angle) - 40];
    const frames = [
      { transform: "translate(0, 0) rotate(0)", easing: "ease-out" },
      { transform: `translate(${across}px, ${down}px) rotate(1turn)`, opacity: 1, offset: 0.4 },
      { transform: `translate(${1.2 * across}px, ${down + 110}px) rotate(2turn)`, opacity: 0 },
    ];
    document.body.append(scrap);
    scrap.animate(frames, MS).onfinish = () => scrap.remove();
  }
}
