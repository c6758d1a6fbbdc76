// Where the server is, calls to its API, and what this browser remembers about it.

/** The server's root, under whatever path a proxy has put it. */
export const ROOT = new URL("../", import.meta.url);

export class Refused extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** GET, or with a body POST. Throws Refused. @param {string} path @param {object} [body] */
export async function api(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  let reply, answer;
  try {
    reply = await fetch(new URL(`api/${path}`, ROOT), request);
    answer = await reply.json();
  } catch {
    throw new Refused("unreachable", "Could not reach the server.");
  }
  if (!reply.ok) throw new Refused(answer.code, answer.message);
  return answer;
}

/** A stored value. Where the browser forbids storage, it just isn't remembered.
 * @param {"localStorage" | "sessionStorage"} store @param {string} name */
export function stored(store, name) {
  const key = `mazerace ${ROOT.pathname} ${name}`;
  /** @type {<T>(use: (storage: Storage) => T) => T | null} */
  const withStorage = (use) => {
    try {
      return use(window[store]);
    } catch {
      return null;
    }
  };
  return {
    get: () => withStorage((storage) => storage.getItem(key)),
    /** @param {string} value */
    set: (value) => withStorage((storage) => storage.setItem(key, value)),
    clear: () => withStorage((storage) => storage.removeItem(key)),
  };
}

/** The secret that this server knows our records by, or null to race as a guest. */
export function playerKey() {
  const key = stored("localStorage", "key");
  if (!key.get()) key.set(crypto.getRandomValues(new Uint32Array(8)).join("-"));
  return key.get();
}
