// Building elements. Text only ever goes in as text nodes, never as HTML.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. Keys that begin with "on" are handlers, and the others attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (name.startsWith("on")) Object.assign(made, { [name]: value });
    else if ((value ?? false) !== false)
      made.setAttribute(name, value === true ? "" : String(value));
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const shown = children.filter((child) => child || child === 0);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Like `fill`, but the focus goes to the new element with the same `data-key`.
 * @param {Element} parent @param {Child[]} children */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const key = focused && focused.getAttribute("data-key");
  fill(parent, ...children);
  if (key) /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${key}"]`))?.focus();
}

/** Returns a function that says whether its arguments differ from those of its last call. */
export function whenChanged() {
  let last = "";
  return (/** @type {unknown[]} */ ...state) => {
    const before = last;
    last = JSON.stringify(state);
    return last !== before;
  };
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {URL} url */
export function loadStyles({ href }) {
  const link = h("link", { rel: "stylesheet", href });
  if (!sheets.has(href)) {
    sheets.set(href, new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
    document.head.append(link);
  }
  return sheets.get(href);
}

/** A screen, or a part of one. Whatever it listens to or repeats ends when it leaves the page. */
export class View extends HTMLElement {
  #removal = new AbortController();
  signal = this.#removal.signal;

  disconnectedCallback() {
    this.#removal.abort();
  }

  /** A screen that can't be left without loss returns a question to ask first. */
  questionBeforeLeaving() {
    return "";
  }

  /** @param {string} type @param {(event: any) => unknown} listener */
  listen(type, listener) {
    addEventListener(type, listener, { signal: this.signal });
  }

  /** @param {number} ms @param {() => unknown} work */
  every(ms, work) {
    const timer = setInterval(work, ms);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {(ms: number) => unknown} work Given the time since the last frame. */
  eachFrame(work) {
    let last = performance.now();
    /** @param {number} now */
    const frame = (now) => {
      if (this.signal.aborted) return;
      requestAnimationFrame(frame);
      work(Math.max(0, Math.min(now - last, 100)));
      last = now;
    };
    requestAnimationFrame(frame);
  }
}
