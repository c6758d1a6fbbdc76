// Small helpers for the page. Text only ever goes in as text nodes, never as HTML.

const NOTICE_MS = 4000;
let noticeTimer = 0;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Record<string, unknown>} visible Whether to show each element, by id. */
export function reveal(visible) {
  for (const [id, shown] of Object.entries(visible)) byId(id).hidden = !shown;
}

/** @param {string} id */
export function showSection(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
}

/** A line at the top of the page; "" takes it away. @param {string} text */
export function notify(text, lasting = false) {
  clearTimeout(noticeTimer);
  setText("notice", text);
  reveal({ notice: text });
  if (text && !lasting) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}
