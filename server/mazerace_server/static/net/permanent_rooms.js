// The permanent rooms that this browser has been in, so that it can find them again.

import { stored } from "./identity.js";

const MOST = 5;
const codes = stored("localStorage", "permanent rooms");

/** The latest first. */
export const permanentRooms = () => codes.get()?.split(" ") ?? [];

/** @param {string} code */
export const rememberRoom = (code) =>
  codes.set([...new Set([code, ...permanentRooms()])].slice(0, MOST).join(" "));

/** @param {string} code */
export function forgetRoom(code) {
  const others = permanentRooms().filter((it) => it !== code);
  codes.set(others.join(" ") || null);
}
