// What this browser remembers about its player. There are no accounts.

import { ROOT, api } from "./server.js";

/** A stored value. Where the browser forbids storage, it lasts as long as the page.
 * @param {"localStorage" | "sessionStorage"} store @param {string} name */
export function stored(store, name) {
  const key = `mazerace ${ROOT.pathname} ${name}`;
  /** @type {string | null} */
  let fallback = null;
  return {
    get() {
      try {
        return window[store].getItem(key);
      } catch {
        return fallback;
      }
    },
    /** @param {string | null} value */
    set(value) {
      fallback = value;
      try {
        if (value === null) window[store].removeItem(key);
        else window[store].setItem(key, value);
      } catch {
        // The fallback has it.
      }
    },
  };
}

export const savedName = stored("localStorage", "name");
export const savedKey = stored("localStorage", "key");

/** The secret that this server knows our records by. */
export function playerKey() {
  if (!savedKey.get()) savedKey.set(crypto.getRandomValues(new Uint32Array(8)).join("-"));
  return savedKey.get();
}

export function playerName() {
  const name = savedName.get() || `Racer ${10 + Math.floor(Math.random() * 90)}`;
  savedName.set(name);
  return name;
}

/** @returns {Promise<string>} */
export const playerId = async (key = playerKey()) => (await api("players", { key })).player;
