// Making a room, and going to it.

import { api } from "../net/server.js";
import { go } from "../router.js";
import { notifyError } from "./notice.js";

let isBusy = false;

/**
 * @param {object | Promise<object>} settings @param {import("../router.js").Intent} intent
 * @param {{by?: string, query?: string}} how
 */
export async function enterNewRoom(settings, intent, { by = "rooms", query = "" } = {}) {
  if (isBusy) return;
  isBusy = true;
  await Promise.resolve(settings)
    .then((body) => api(by, body))
    .then(({ code }) => go(`rooms/${code}${query}`, intent), notifyError);
  isBusy = false;
}
