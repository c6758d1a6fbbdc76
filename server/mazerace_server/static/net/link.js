// A websocket to a room. It reconnects by itself, and takes the seat back with its token.

import { ROOT, Refused, api } from "./server.js";

/** @import { Join, ToClient, ToServer } from "./protocol.js" */
/** @typedef {Omit<Join, "type" | "protocol">} JoinDetails */

const PING_EVERY_MS = 1500;
const DEAD_AFTER_MS = 4500;
const [FIRST_RETRY_MS, SLOWEST_RETRY_MS] = [100, 1500];
// This counts tries, not seconds, so that time which a phone spends asleep isn't counted.
const GIVE_UP_AFTER_TRIES = 40;
const VERSION = document.querySelector("meta[name=version]")?.getAttribute("content");

export class Link {
  up = false;
  /** @type {WebSocket | null} */ #socket = null;
  #heardAt = 0;
  #pingedAt = 0;
  #awaitsPong = false;
  #retryMs = FIRST_RETRY_MS;
  #tries = 0;
  #stopped = new AbortController();
  #code;
  #join;
  #listener;
  #watchdog;

  /**
   * @param {string} code @param {JoinDetails} join
   * @param {{message(message: ToClient): void, drop(): void, end(why: Refused): void}} listener
   */
  constructor(code, join, listener) {
    this.#code = code;
    this.#join = join;
    this.#listener = listener;
    this.#watchdog = setInterval(() => this.#checkAlive(), PING_EVERY_MS / 3);
    // A phone that wakes up shouldn't wait for a timer that slept with it.
    document.addEventListener("visibilitychange", () => this.#checkAlive(), {
      signal: this.#stopped.signal,
    });
    this.#connect();
  }

  /** @param {ToServer} message */
  send(message) {
    if (this.up) this.#socket?.send(JSON.stringify(message));
  }

  /** Gives up the seat at once. */
  leave() {
    this.#stop(1000);
  }

  /** Disconnects, and leaves the server holding the seat. */
  drop() {
    this.#stop();
  }

  #connect() {
    const url = new URL(`rooms/${this.#code}/ws`, ROOT);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    [this.#socket, this.#heardAt] = [socket, Date.now()];
    const join = { type: "join", protocol: 1, version: VERSION, ...this.#join };
    socket.onopen = () => socket.send(JSON.stringify(join));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
  }

  /** @param {ToClient} message */
  #receive(message) {
    if (message.type === "error" && message.fatal)
      return this.#end(new Refused(message.code, message.message));
    if (message.type === "welcome") {
      this.up = true;
      this.#join.token = message.token;
      this.#retryMs = FIRST_RETRY_MS;
      this.#tries = 0;
    }
    [this.#heardAt, this.#awaitsPong] = [Date.now(), false];
    this.#listener.message(message);
  }

  #checkAlive() {
    if (!this.#socket) return;
    const now = Date.now();
    // Silence counts only after a ping, since a hidden tab's timers can stop for a minute.
    if ((this.#awaitsPong || !this.up) && now - this.#heardAt > DEAD_AFTER_MS) this.#retry();
    else if (this.up && now - this.#pingedAt >= PING_EVERY_MS) {
      if (!this.#awaitsPong) this.#heardAt = Math.max(this.#heardAt, now - PING_EVERY_MS);
      [this.#pingedAt, this.#awaitsPong] = [now, true];
      this.send({ type: "ping" });
    }
  }

  async #retry() {
    if (++this.#tries > GIVE_UP_AFTER_TRIES)
      return this.#end(new Refused("unreachable", "The connection to the server was lost."));
    this.#closeSocket();
    this.#listener.drop();
    await new Promise((wake) => setTimeout(wake, this.#retryMs * (0.5 + Math.random())));
    if (this.#stopped.signal.aborted) return;
    this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    this.#connect();
    // A browser won't say why a websocket failed, so ask whether the room is still there.
    api(`rooms/${this.#code}`).catch((why) => why.code === "no_room" && this.#end(why));
  }

  /** Any code but 1000 tells the server to hold the seat. */
  #closeSocket(code = 4000) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(code);
    }
    [this.up, this.#socket] = [false, null];
  }

  /** @param {Refused} why */
  #end(why) {
    if (this.#stopped.signal.aborted) return;
    this.#stop();
    this.#listener.end(why);
  }

  /** @param {number} [code] */
  #stop(code) {
    this.#stopped.abort();
    clearInterval(this.#watchdog);
    this.#closeSocket(code);
  }
}
