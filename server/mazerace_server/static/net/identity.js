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
const savedKey = stored("localStorage", "key");
const formerKeys = stored("localStorage", "former key");
const nameOfKey = (/** @type {string} */ key) => stored("localStorage", `name of ${key}`);

/** @typedef {{key: string, name: string | null}} KnownPlayer */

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

/** False while the player has no name, or one that `playerName` made up. */
export const hasChosenName = () => !/^(Racer \d\d)?$/.test(savedName.get() ?? "");

/** Every other player that this browser has been, the earliest first. @returns {KnownPlayer[]} */
export const formerPlayers = () =>
  (formerKeys.get()?.split(" ") ?? []).map((key) => ({ key, name: nameOfKey(key).get() }));

/** The present player joins the former ones, so that no secret is ever lost.
 * @param {KnownPlayer} player */
export function switchPlayer({ key, name }) {
  const present = playerKey() ?? "";
  const keys = new Set([...formerPlayers().map((it) => it.key), present]);
  keys.delete(key);
  formerKeys.set([...keys].join(" ") || null);
  nameOfKey(present).set(savedName.get());
  savedKey.set(key);
  savedName.set(name);
}

/** @returns {Promise<string>} */
export const playerId = async (key = playerKey()) => (await api("players", { key })).player;
