// The elements that most screens are built from.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {string} classes @param {Child[]} children */
export const div = (classes, ...children) => h("div", { class: classes }, ...children);

/** A paragraph in faint text. @param {Child[]} children */
export const note = (...children) => h("p", { class: "faint" }, ...children);

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => h("label", {}, h("span", {}, label), control);

/** @param {Record<string, string>} labels The label of each value. */
export function dropDown(labels, attributes = {}) {
  const options = Object.entries(labels).map(([value, label]) => h("option", { value }, label));
  return h("select", attributes, ...options);
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, style = "") =>
  h("button", { type: "button", class: style, onclick }, label);

/** @param {Child[]} children */
export const card = (...children) => h("section", { class: "card" }, ...children);

/** @param {Child[]} children */
export const buttons = (...children) => div("buttons", ...children);

/** @param {Child[]} children */
export const faint = (...children) => h("span", { class: "faint" }, ...children);

/** A form that stays on the page. @param {() => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const made = h("form", {}, ...children);
  made.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return made;
}
