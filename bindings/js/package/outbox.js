// Finished games, each kept until the server has ranked it.

import { holderOf, isRenewable } from './holder.js';
import { randomHex } from './random.js';
import { ServerError, path, persist } from './request.js';

/** @import * as api from './types/client.js' */
/** @import { Request } from './request.js' */
/** @import { Store } from './store.js' */

/**
 * @typedef {object} Kept
 * @property {string} contest
 * @property {string} code
 * @property {string} key Its `Idempotency-Key`, and its name in the store.
 * @property {number} at When it was kept.
 * @property {string | undefined} token That of whoever played it, if they had one.
 * @property {string} [refusal]
 */

/** @type {(kept: Kept) => string} */
const nameOf = ({ key }) => `game ${key}`;

export class Outbox {
  #store;
  #send;
  #onAnswer;
  /** @type {Map<string, {answer: Promise<api.Submitted>, stop: AbortController}>} By key. */
  #sending = new Map();

  /**
   * @param {Store} store
   * @param {(path: string, request: Request) => Promise<any>} send
   * @param {api.ClientOptions['onAnswer']} onAnswer
   */
  constructor(store, send, onAnswer) {
    this.#store = store;
    this.#send = send;
    this.#onAnswer = onAnswer;
  }

  /** @returns {Kept[]} The oldest first. */
  list() {
    return this.#store.list('game ').sort((one, other) => one.at - other.at);
  }

  /**
   * Keeps a game, unless it is on its way already.
   * @param {string} contest
   * @param {string} code
   * @param {string | undefined} token
   * @returns {Kept}
   */
  keep(contest, code, token) {
    const twins = this.list().filter((it) => it.contest === contest && it.code === code);
    const waiting = twins.find((it) => holderOf(it.token) === holderOf(token) && !it.refusal);
    if (waiting) return waiting;
    const kept = { contest, code, token, key: randomHex(), at: Date.now() };
    try {
      this.#store.set(nameOf(kept), kept);
    } catch (error) {
      // Where the storage is full, a player's game can still be sent.
      if (!token) throw error;
    }
    for (const twin of twins) if (twin.refusal || !twin.token) this.discard(twin);
    return kept;
  }

  /** @param {Kept} kept */
  discard(kept) {
    this.#store.delete(nameOf(kept));
    this.#sending.get(kept.key)?.stop.abort();
  }

  /** @param {string | undefined} token It claims the games that were played before there was a player. */
  claim(token) {
    for (const kept of this.list()) if (token && !kept.token) this.#store.set(nameOf(kept), { ...kept, token });
  }

  /**
   * Sends all that waits.
   * @param {string | undefined} token The present player's.
   * @param {boolean} [willHaveToken] Whether to send those without, since a token is fetched for each request.
   */
  flush(token, willHaveToken) {
    this.claim(token);
    for (const kept of this.list().filter((it) => !it.refusal)) {
      // `onAnswer` tells of a refusal.
      if (kept.token || willHaveToken) this.deliver(kept).catch(() => {});
    }
  }

  /** @param {Kept} kept */
  deliver(kept) {
    let sending = this.#sending.get(kept.key);
    if (!sending) {
      const stop = new AbortController();
      sending = { stop, answer: this.#deliver(kept, stop.signal).finally(() => this.#sending.delete(kept.key)) };
      this.#sending.set(kept.key, sending);
    }
    return sending.answer;
  }

  close() {
    for (const { stop } of this.#sending.values()) stop.abort();
  }

  /**
   * @param {Kept} kept
   * @param {AbortSignal} signal
   * @returns {Promise<api.Submitted>}
   */
  async #deliver(kept, signal) {
    const { contest, code, token, key } = kept;
    const send = async () => {
      // A player may have claimed it since the last try.
      const how = { body: code, token: token ?? this.#store.get(nameOf(kept))?.token, key, signal };
      return this.#send(path`contests/${contest}/submissions`, { ...how, needs: 'receipt' });
    };
    /** @type {(outcome: {answer: api.Submitted} | {error: ServerError}) => void} Its errors are not the delivery's. */
    const tell = (outcome) => queueMicrotask(() => this.#onAnswer?.({ contest, code, ...outcome }));
    try {
      const answer = await persist(send, signal);
      this.#store.delete(nameOf(kept));
      tell({ answer });
      return answer;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      // A game whose sign-in has expired waits for the next.
      if (error.status === 401 && isRenewable(token)) throw error;
      const stored = this.#store.get(nameOf(kept));
      if (stored) this.#store.set(nameOf(kept), { ...stored, refusal: error.message });
      tell({ error });
      throw error;
    }
  }
}
