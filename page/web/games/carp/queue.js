// What the player has asked for, done in turn. A drag makes rolls faster than the page takes them.

/** @import { Host } from '../../lib/types.js' */

export class ActionQueue {
  /** @type {(() => unknown)[]} */
  #waiting = [];
  #running = false;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** How many have not been begun. */
  get waiting() {
    return this.#waiting.length;
  }

  /** Whether a new one would have to wait. */
  get busy() {
    return this.#running || !this.host.ready;
  }

  /** @param {() => unknown} action It runs while the page is ready, and the next waits for what it returns. */
  add(action) {
    if (this.host.scene.over) return;
    this.#waiting.push(action);
    void this.resume();
  }

  clear() {
    this.#waiting = [];
  }

  /** Goes on, if the page is ready. */
  async resume() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.host.ready && this.#waiting.length > 0) {
        const work = this.#waiting.shift()?.();
        if (work instanceof Promise) await work;
      }
    } finally {
      this.#running = false;
    }
  }
}
