// The races whose routes can be shown at once: this player was in them, has raced their ghosts, or
// has asked to see them.

import { stored } from "./identity.js";

const KEPT = 200;
const saved = stored("localStorage", "races seen");
const seen = () => saved.get()?.split(" ") ?? [];

/** @param {string} race */
export const hasSeen = (race) => seen().includes(race);

/** @param {string} race */
export function markSeen(race) {
  if (!hasSeen(race)) saved.set([...seen(), race].slice(-KEPT).join(" "));
}
