// Where the server is, and calls to its API.

/** The server's root, under whatever path a proxy has put it. */
export const ROOT = new URL("../../../", import.meta.url);

/** The same, as the server wants it for making links: behind a proxy, only we know it. */
export const REACHED_BY = ROOT.href.replace(/\/$/, "");

const TIMEOUT_MS = 20_000;

export class Refused extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path */
export const address = (path) => new URL(path, ROOT).href;

/** GET, or with a body POST. Throws Refused. @param {string} path @param {object} [body] */
export async function api(path, body) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const reply = await request(path, body, timeout.signal).finally(() => clearTimeout(timer));
  return reply.json();
}

/** A reload while the server is out of reach would put the browser's error page in place of ours.
 * Throws Refused. */
export async function reloadIfReachable() {
  await api("modes").catch((why) => {
    if (["unreachable", "too_many_requests"].includes(why.code)) throw why;
  });
  location.reload();
}

/** Waits for as long as the server takes, or until the signal is aborted. Throws Refused.
 * @param {string} path
 * @param {object | undefined} body A file goes as it is, and anything else as JSON.
 * @param {AbortSignal} signal */
export async function request(path, body, signal) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const headers = { "Mazerace-Address": REACHED_BY };
  let problem;
  try {
    const reply = await fetch(address(`api/${path}`), { ...post, headers, signal });
    if (reply.ok) return reply;
    problem = await reply.json();
  } catch {
    problem = { code: "unreachable", message: "Could not reach the server." };
  }
  throw new Refused(problem.code, problem.message);
}
