// The named ways to play. The server says which there are, and what each one sets.

import { api } from "./server.js";

/** @import { Mode } from "./protocol.js" */

/** @type {Mode[] | undefined} */
let known;

/** @returns {Promise<Mode[]>} */
export const fetchModes = async () => (known ??= await api("modes"));

/** What a player gets who asks for nothing in particular. */
export async function usualSettings() {
  return { ...(await fetchModes()).find(({ name }) => name === "classic")?.settings };
}
