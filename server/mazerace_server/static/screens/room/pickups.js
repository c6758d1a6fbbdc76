// What a racer has collected, and what they still lack.

import { keysHeld } from "../../game/piece_drawing.js";
import { KEY_LOOKS, key } from "../../game/piece_sprites.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Pieces } from "../../net/protocol.js" */

export class Pickups {
  element = h("span", { class: "pickups" });
  /** @type {number | undefined} */ #shown;
  #pieces;

  /** @param {Required<Pieces>} pieces */
  constructor(pieces) {
    this.#pieces = pieces;
  }

  /** @param {number | undefined} collected Undefined for a watcher who follows nobody. */
  show(collected) {
    if (collected === this.#shown) return;
    this.#shown = collected;
    if (collected === undefined) return fill(this.element);
    const { checkpoints } = this.#pieces;
    const left = checkpoints.filter((_, index) => !(collected & (1 << index))).length;
    const keys = keysHeld(this.#pieces, collected).map((isHeld, index) => {
      const label = `${KEY_LOOKS[index].name} key: ${isHeld ? "held" : "not held"}`;
      const picture = icon((size) => key(index, size));
      return h(
        "span",
        { class: isHeld ? "key held" : "key", role: "img", "aria-label": label },
        picture,
      );
    });
    fill(this.element, "◆".repeat(left).padEnd(checkpoints.length, "◇"), ...keys);
  }
}
