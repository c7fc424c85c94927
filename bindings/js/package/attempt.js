// An attempt at a sealed contest, which the server plays.

import { path, persist } from './request.js';

/** @import * as api from './types/client.js' */
/** @import { Scene, Step } from './types/index.js' */
/** @import { Request } from './request.js' */

/** @implements {api.Attempt} */
export class Attempt {
  #send;
  #closed;
  #index;
  #busy = false;

  /**
   * @param {Scene & {id: string, inputs: string[], time?: number, receipt?: api.Receipt}} view
   * @param {(path: string, request: Request) => Promise<any>} send As its player.
   * @param {AbortSignal} closed
   */
  constructor({ id, inputs, time, receipt, ...scene }, send, closed) {
    this.#send = send;
    this.#closed = closed;
    this.#index = inputs.length;
    this.id = id;
    this.time = time;
    this.receipt = receipt;
    /** @type {Scene} */
    this.scene = scene;
  }

  get position() {
    return this.scene.position;
  }

  get legal() {
    return this.scene.legal;
  }

  get score() {
    return this.scene.score;
  }

  get over() {
    return this.scene.over;
  }

  /** @param {string} input */
  async step(input) {
    if (this.#busy) throw new Error('the last input has no answer yet: wait for it before the next');
    const request = { body: { index: this.#index, input }, needs: 'position', signal: this.#closed };
    this.#busy = true;
    try {
      /** @type {Step & {receipt?: api.Receipt}} */
      const step = await persist(() => this.#send(path`attempts/${this.id}/inputs`, request), this.#closed);
      const { input: _input, accepted: _accepted, gain: _gain, events: _events, time, receipt, ...scene } = step;
      this.#index += 1;
      this.time = this.time === undefined ? undefined : time;
      this.receipt = receipt;
      this.scene = scene;
      return step;
    } finally {
      this.#busy = false;
    }
  }
}
