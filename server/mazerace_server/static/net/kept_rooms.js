// The permanent rooms that this browser has been in, so that it can find them again.

import { stored } from "./identity.js";

const MOST = 5;
const codes = stored("localStorage", "permanent rooms");

/** The latest first. */
export const keptRooms = () => codes.get()?.split(" ") ?? [];

/** @param {string} code */
export const keepRoom = (code) =>
  codes.set([...new Set([code, ...keptRooms()])].slice(0, MOST).join(" "));

/** @param {string} code */
export const forgetRoom = (code) =>
  codes.set(
    keptRooms()
      .filter((it) => it !== code)
      .join(" ") || null,
  );
