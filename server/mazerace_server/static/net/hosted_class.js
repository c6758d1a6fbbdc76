// The class that this browser last hosted, so that its host can always get back to the console.

import { stored } from "./identity.js";

const saved = stored("localStorage", "class hosted");

export const hostedClass = () => saved.get();

/** @param {string} code @param {boolean} isOurs */
export function noteHosting(code, isOurs) {
  if (isOurs) saved.set(code);
  else if (saved.get() === code) saved.set(null);
}
