// The line at the top of the page.

import { setText } from "./dom.js";

const NOTICE_MS = 5000;
const line = /** @type {HTMLElement} */ (document.querySelector(".notice"));
let timer = 0;

/** "" takes it away. @param {string} text */
export function notify(text, lasting = false) {
  clearTimeout(timer);
  setText(line, text);
  if (text && !lasting) timer = setTimeout(() => notify(""), NOTICE_MS);
}

/** @param {Error} why */
export const notifyError = (why) => notify(why.message);
