// A websocket to a room. It reconnects by itself, and takes the seat back with its token.

import { REACHED_BY, ROOT, Refused, request } from "./server.js";
import { SleepDetector } from "./sleep_detector.js";

/** @import { Join, ToClient, ToServer } from "./protocol.js" */
/** @typedef {Omit<Join, "type" | "protocol">} JoinDetails */

const PING_EVERY_MS = 1500;
const DEAD_AFTER_MS = 4500;
const [FIRST_RETRY_MS, SLOWEST_RETRY_MS] = [100, 1500];
// This counts tries, not seconds, so that time which a phone spends asleep isn't counted.
const GIVE_UP_AFTER_TRIES = 40;
const LIMITS = /^(too_many_|server_full)/;
const VERSION = document.querySelector("meta[name=version]")?.getAttribute("content");

export class Link {
  up = false;
  /** @type {WebSocket | null} */ #socket = null;
  #heardAt = 0;
  #pingedAt = 0;
  #awaitsPong = false;
  /** @type {(() => void)[]} One for each ping that is yet to be answered. */ #onPongs = [];
  #sleep = new SleepDetector();
  #retryMs = FIRST_RETRY_MS;
  #tries = 0;
  #stopped = new AbortController();
  #code;
  #join;
  #listener;
  #watchdog;

  /**
   * @param {string} code @param {JoinDetails} join
   * @param {{message(message: ToClient): void, drop(limit?: Refused): void,
   *   end(why: Refused): void}} listener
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

  /** @param {() => void} answered Not called if the connection drops first. */
  ping(answered = () => {}) {
    this.#onPongs.push(answered);
    this.send({ type: "ping" });
  }

  get hasEnded() {
    return this.#stopped.signal.aborted;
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
    const join = {
      type: "join",
      protocol: 1,
      version: VERSION,
      address: REACHED_BY,
      ...this.#join,
    };
    socket.onopen = () => socket.send(JSON.stringify(join));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
  }

  /** @param {ToClient} message */
  #receive(message) {
    if (message.type === "error" && message.fatal)
      return this.#end(new Refused(message.code, message.message));
    if (this.#reconnectsAfterSleep()) return;
    if (message.type === "pong") this.#onPongs.shift()?.();
    if (message.type === "welcome") {
      this.up = true;
      this.#join.token = message.token;
      this.#retryMs = FIRST_RETRY_MS;
      this.#tries = 0;
    }
    [this.#heardAt, this.#awaitsPong] = [Date.now(), false];
    this.#listener.message(message);
  }

  /** After a sleep our clock may have stopped, and the messages that waited for us give old times.
   * A new connection begins with how things stand now. */
  #reconnectsAfterSleep() {
    const isStale = this.#sleep.hasJustWoken() && this.up;
    if (isStale) this.#retry();
    return isStale;
  }

  #checkAlive() {
    if (this.#reconnectsAfterSleep() || !this.#socket) return;
    const now = Date.now();
    // Silence counts only after a ping, since a hidden tab's timers can stop for a minute.
    if ((this.#awaitsPong || !this.up) && now - this.#heardAt > DEAD_AFTER_MS) this.#retry();
    else if (this.up && now - this.#pingedAt >= PING_EVERY_MS) {
      if (!this.#awaitsPong) this.#heardAt = Math.max(this.#heardAt, now - PING_EVERY_MS);
      [this.#pingedAt, this.#awaitsPong] = [now, true];
      this.ping();
    }
  }

  async #retry() {
    this.#closeSocket();
    this.#listener.drop();
    let why = new Refused("unreachable", "The connection to the server was lost.");
    while (++this.#tries <= GIVE_UP_AFTER_TRIES) {
      await new Promise((wake) => setTimeout(wake, this.#retryMs * (0.5 + Math.random())));
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
      const obstacle = this.#tries > 1 && !this.hasEnded ? await this.#findObstacle() : null;
      if (this.hasEnded) return;
      if (!obstacle) return this.#connect();
      if (obstacle.code === "no_room") return this.#end(obstacle);
      if (!LIMITS.test(obstacle.code)) continue;
      why = new Refused("limited", obstacle.message);
      // A seat is worth waiting for: the connection that is over the limit may be our own last one.
      if (!this.#join.token) break;
      this.#listener.drop(why);
    }
    this.#end(why);
  }

  /** Asks by HTTP what would stop a websocket. A browser won't say why one failed, and Firefox
   * delays each new one for longer after every failure.
   * @returns {Promise<Refused | null>} */
  async #findObstacle() {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), DEAD_AFTER_MS);
    const why = await request(`../rooms/${this.#code}/ws`, undefined, timeout.signal).then(
      () => null,
      (refusal) => refusal,
    );
    clearTimeout(timer);
    // The server's last objection is that this is no handshake. Silence says nothing, since the
    // browser may have reused a connection that died with ours.
    return why?.code === "bad_request" || timeout.signal.aborted ? null : why;
  }

  /** Any code but 1000 tells the server to hold the seat. */
  #closeSocket(code = 4000) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(code);
    }
    [this.up, this.#socket, this.#onPongs] = [false, null, []];
  }

  /** @param {Refused} why */
  #end(why) {
    if (this.hasEnded) return;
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
