// A panel whose code is fetched only by the few who are shown it.

import { View, fill } from "../../ui/dom.js";
import { notify } from "../../ui/notice.js";

/** @import { Panel } from "./room_view.js" */

export class LazyPanel extends View {
  /** @type {Panel | undefined} */ #panel;

  /** @param {Promise<Panel>} loading */
  constructor(loading) {
    super();
    loading.then(
      (panel) => {
        if (this.signal.aborted) return;
        fill(this, (this.#panel = panel));
        panel.update();
      },
      (fault) => {
        notify("Part of this page didn't load. Reload it.", true);
        reportError(fault);
      },
    );
  }

  update() {
    this.#panel?.update();
  }
}

customElements.define("lazy-panel", LazyPanel);
