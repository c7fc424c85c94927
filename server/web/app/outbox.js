// Results for open contests. Each is kept until the server has answered for it.

import { namesFrom, recall, remember } from '../lib/memory.js';
import { Refusal, ask, path } from './api.js';

/** @typedef {{contest: string, name: string, replay: string, score: number, token: string, refusal?: string}} Parcel */
/** @typedef {{score: number, rank: number | null, receipt: import('./shapes.js').Receipt}} Submitted */

const EVERY_MS = 20_000;

/**
 * Keeps a result until the server has answered for it.
 * @param {Parcel} parcel
 * @returns {string} Its id.
 */
export function keep(parcel) {
  // A share code ends in the replay's digest.
  const id = `${parcel.contest}.${parcel.replay.slice(-16)}`;
  remember(`outbox.${id}`, parcel);
  return id;
}

/**
 * Keeps a result, and sends it. The server takes the same replay twice as once.
 * @param {Parcel} parcel
 * @param {AbortSignal} [signal] With it, this waits for a server that is away.
 * @returns {Promise<Submitted>}
 */
export async function deliver(parcel, signal) {
  const id = keep(parcel);
  try {
    const answer = await ask(path`contests/${parcel.contest}/submissions`, {
      body: parcel.replay,
      token: parcel.token,
      ...(signal && { signal }),
    });
    discard(id);
    return answer;
  } catch (error) {
    if (error instanceof Refusal && !error.passing) remember(`outbox.${id}`, { ...parcel, refusal: error.message });
    throw error;
  }
}

/** @param {string} id */
export function discard(id) {
  remember(`outbox.${id}`, null);
}

/** @returns {[id: string, parcel: Parcel][]} What is not sent yet, or was refused. */
export function parcels() {
  return namesFrom('outbox.').flatMap((name) => {
    const parcel = recall(name, /** @type {Parcel | null} */ (null));
    return parcel ? [[name.slice('outbox.'.length), parcel]] : [];
  });
}

/** Tries once to send all that waits. */
export async function flush() {
  await Promise.allSettled(parcels().map(([, parcel]) => parcel.refusal || deliver(parcel)));
}

export function keepSending() {
  void flush();
  setInterval(flush, EVERY_MS);
  addEventListener('online', flush);
}
