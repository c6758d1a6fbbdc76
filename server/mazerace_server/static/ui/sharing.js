// Copying, sharing and downloading. A page on a home network is plain HTTP, and has no clipboard API.

import { address } from "../net/server.js";
import { h } from "./dom.js";
import { button, buttons } from "./elements.js";
import { notify } from "./notice.js";

/** The page on which one racer's time is there to beat. @param {{race: string, seat: number}} run */
export const raceAddress = ({ race, seat }) => address(`races/${race}?racer=${seat}`);

/** @param {string} text */
export function copy(text, done = "Copied.") {
  const focused = document.activeElement;
  const box = h("textarea", { class: "invisible", readonly: true }, text);
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const worked = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  notify(worked ? done : "This browser won't copy: select the text, and copy it yourself.");
}

/** Opens the device's share dialog, or else a text message or email. @param {string} text */
export function shareButton(text) {
  if ("share" in navigator) return button("Share", () => navigator.share({ text }).catch(() => {}));
  const scheme = matchMedia("(pointer: coarse)").matches ? "sms:?&" : "mailto:?";
  return h("a", { class: "button", href: `${scheme}body=${encodeURIComponent(text)}` }, "Share");
}

/** One press: a phone's share dialog, or else a copy. @param {string} label @param {string} text */
export function sendButton(label, text) {
  const hasDialog = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  const share = () => navigator.share({ text }).catch(() => {});
  return button(label, hasDialog ? share : () => copy(text, `Copied: ${text}`));
}

/** @param {string} text @param {string} label Of the button that copies it. */
export const shareable = (text, label) => [
  h("p", { class: "copyable" }, text),
  buttons(
    button(label, () => copy(text)),
    shareButton(text),
  ),
];

/** @param {Blob} file @param {string} name */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
