// The editor's tools: their buttons, and a line that says how to use the chosen one.

import { KEY_LOOKS, SPRITE_OF_KIND } from "../game/piece_sprites.js";
import { h } from "./dom.js";
import { DRAGGED_TOOLS } from "./editor.js";
import { icon } from "./icons.js";

/** @import { Draft } from "../game/draft.js" */
/** @typedef {keyof typeof TOOLS} Tool */

const TOOLS = {
  start: ["Start", "Press a tile to put the start there."],
  goal: ["Goal", "Press a tile to put the goal there."],
  wall: ["Walls", "Drag from floor to draw walls, or from a wall to open them."],
  checkpoints: ["Checkpoint", "Press a tile for a checkpoint, or a checkpoint to remove it."],
  doors: ["Door", "Press a tile for the door, then another for its key."],
  portals: ["Portal", "Press a tile for a portal, then another for its twin."],
  gates: ["Gate", "Press a tile for a gate, or a gate to turn it."],
  ice: ["Ice", "Drag from floor to lay ice, or from ice to remove it."],
  erase: ["Erase", "Press a piece, or drag over several, to remove it."],
  pan: ["Pan", "Drag to move the view."],
};

/** @param {(tool: Tool) => unknown} choose */
export const toolButtons = (choose) =>
  Object.entries(TOOLS).map(([tool, [label]]) => {
    const onclick = () => choose(/** @type {Tool} */ (tool));
    const picture = tool in SPRITE_OF_KIND && icon(SPRITE_OF_KIND[tool]);
    return h("button", { value: tool, onclick }, picture, label);
  });

/** @param {Tool} tool @param {Draft} draft */
export function toolAdvice(tool, { firstHalf, maze }) {
  // A finger that drags up or down at once scrolls the page.
  const mustRest = DRAGGED_TOOLS.includes(tool) && matchMedia("(pointer: coarse)").matches;
  if (mustRest)
    return TOOLS[tool][1].replace("Drag", "Hold and drag").replace("or drag", "or hold and drag");
  if (!firstHalf) return TOOLS[tool][1];
  const count = maze.pieces[firstHalf.kind].length;
  const partner =
    firstHalf.kind === "doors"
      ? `the ${KEY_LOOKS[count].name} key`
      : `the other portal ${count + 1}`;
  return `Now press a tile for ${partner}, or the same tile to cancel.`;
}
