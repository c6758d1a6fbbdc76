// What we have asked of the room, kept in order until the server has dealt with it.
// The server answers messages in order, so the pong to a ping sent after one says that it has.

/** @import { Link } from "./link.js" */
/** @import { ToServer } from "./protocol.js" */
/** @typedef {{message: ToServer, isSent: boolean, isRefused: boolean,
 *   settle(isAccepted: boolean): void}} Request */

// These set a value, so it does no harm if the server gets one twice.
const REPEATABLE = ["amend", "look", "mute", "ready", "rename", "sit"];

export class Requests {
  /** @type {Request[]} */ #waiting = [];
  /** @type {Link | null} */ #link = null;

  /** Resolves to false if the message was refused, or may have been lost.
   * @param {ToServer} message @returns {Promise<boolean>} */
  add(message) {
    return new Promise((settle) => {
      this.#waiting.push({ message, isSent: false, isRefused: false, settle });
      this.#send();
    });
  }

  /** The messages of one type that the server has yet to deal with, oldest first.
   * @template {ToServer["type"]} Type @param {Type} type */
  waiting(type) {
    const found = this.#waiting.map(({ message }) => message).filter((it) => it.type === type);
    return /** @type {Extract<ToServer, {type: Type}>[]} */ (found);
  }

  /** @param {Link} link */
  noteConnected(link) {
    this.#link = link;
    this.#send();
  }

  noteDropped() {
    this.#link = null;
    for (const request of this.#waiting.filter(({ isSent }) => isSent))
      if (REPEATABLE.includes(request.message.type)) request.isSent = false;
      else this.#finish(request, false);
  }

  noteRefusal() {
    const [oldest] = this.#waiting;
    if (oldest?.isSent) oldest.isRefused = true;
  }

  #send() {
    if (!this.#link) return;
    for (const request of this.#waiting.filter(({ isSent }) => !isSent)) {
      request.isSent = true;
      this.#link.send(request.message);
      this.#link.ping(() => this.#finish(request, !request.isRefused));
    }
  }

  /** @param {Request} request @param {boolean} isAccepted */
  #finish(request, isAccepted) {
    this.#waiting = this.#waiting.filter((it) => it !== request);
    request.settle(isAccepted);
  }
}
