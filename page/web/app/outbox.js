// What must reach the server: results for open contests, and moves of sealed attempts. Each is kept until it is answered.

import { namesFrom, recall, remember } from '../lib/memory.js';
import { player } from './account.js';
import { isRefusal, path, request } from './api.js';

/**
 * @typedef {object} PendingSubmission
 * @property {string} contest
 * @property {string} name The contest's.
 * @property {string} replay
 * @property {number} score
 * @property {string} token
 * @property {string} [player] Whose token that was.
 * @property {string} [refusal]
 */

/** @typedef {{attempt: string, index: number, input: string, token: string, player: string}} PendingInput */

/** It fires `change` when a result has been answered for or discarded. */
export const outbox = new EventTarget();

/**
 * A share code ends in the replay's digest.
 * @type {(pending: {contest: string, replay: string}) => string}
 */
const nameOf = ({ contest, replay }) => `outbox.${contest}.${replay.slice(-16)}`;

/**
 * The token of whoever played it: their latest, if they are signed in.
 * @param {{token: string, player?: string}} pending
 */
function tokenFor(pending) {
  const me = player();
  return me && me.id === pending.player ? me.token : pending.token;
}

/** @param {PendingSubmission} pending */
export function keep(pending) {
  remember(nameOf(pending), pending);
}

/** @param {PendingSubmission} pending */
export function discard(pending) {
  remember(nameOf(pending), null);
  outbox.dispatchEvent(new Event('change'));
}

/**
 * @param {string} contest
 * @param {string} replay
 * @returns {PendingSubmission | null}
 */
export function pendingSubmission(contest, replay) {
  return recall(nameOf({ contest, replay }), null);
}

/** @returns {PendingSubmission[]} What is not sent yet, or was refused. */
export function pendingSubmissions() {
  return namesFrom('outbox.').flatMap((name) => recall(name, []));
}

/**
 * Sends a result that is kept. The server takes the same replay twice as once.
 * @param {PendingSubmission} pending
 * @param {AbortSignal} [signal] With it, this waits for a server that is away.
 */
export async function deliver(pending, signal) {
  const { contest, replay } = pending;
  const token = tokenFor(pending);
  try {
    const meanwhile = 'Your result is kept, and will be sent.';
    await request(path`contests/${contest}/submissions`, { body: replay, token, signal, meanwhile, creates: 'result' });
    discard(pending);
  } catch (error) {
    if (isRefusal(error) && pendingSubmission(contest, replay)) {
      keep({ ...pending, token, refusal: error.message });
      outbox.dispatchEvent(new Event('change'));
    }
    throw error;
  }
}

/**
 * @param {string} attempt
 * @returns {PendingInput | null}
 */
export function pendingInput(attempt) {
  return recall(`input.${attempt}`, null);
}

/**
 * Keeps a move of a sealed attempt, and sends it. The server takes the same move at the same index as once.
 * @param {PendingInput} pending
 * @param {import('./api.js').RequestOptions} [options]
 * @returns {Promise<any>} What it did.
 */
export async function sendInput(pending, options) {
  const { attempt, index, input } = pending;
  const forget = () => pendingInput(attempt)?.index === index && remember(`input.${attempt}`, null);
  remember(`input.${attempt}`, pending);
  try {
    const json = { index, input };
    const outcome = await request(path`attempts/${attempt}/inputs`, { ...options, json, token: tokenFor(pending) });
    forget();
    return outcome;
  } catch (error) {
    if (isRefusal(error)) forget();
    throw error;
  }
}

/**
 * Drops all that waits for a player who has been erased. To send it with an account's JWT would make them anew.
 * @param {{id: string, token: string}} who
 */
export function discardAllOf({ id, token }) {
  for (const name of [...namesFrom('outbox.'), ...namesFrom('input.')]) {
    const pending = recall(name, /** @type {{player?: string, token?: string}} */ ({}));
    if (pending.player === id || pending.token === token) remember(name, null);
  }
}

/** Tries once to send all that waits. What was refused goes again only with a new token. */
export async function flush() {
  const results = pendingSubmissions().filter((it) => !it.refusal || tokenFor(it) !== it.token);
  /** @type {PendingInput[]} */
  const inputs = namesFrom('input.').flatMap((name) => recall(name, []));
  await Promise.allSettled([...results.map((it) => deliver(it)), ...inputs.map((it) => sendInput(it))]);
}
