// The notice that the server is away, with its retry.

import { button } from '../../lib/dom.js';
import { notify } from './notices.js';

const LONGEST_WAIT_MS = 15_000;

/** @type {Set<() => void>} */
const waiting = new Set();

function retry() {
  for (const wake of waiting) wake();
}

addEventListener('online', retry);

/**
 * Shows the notice, and settles when it is time to ask again.
 * @param {number} status
 * @param {number} failures
 * @param {AbortSignal} signal
 * @param {string} [meanwhile] What else the player should know.
 * @returns {Promise<void>}
 */
export function waitForServer(status, failures, signal, meanwhile = '') {
  const what = status === 429 ? 'The server is busy.' : 'The server is not answering.';
  if (meanwhile || waiting.size === 0)
    notify('server', `${what} The page keeps trying. ${meanwhile}`, button('Retry now', retry));
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      waiting.delete(wake);
      if (signal.aborted) serverIsBack();
      resolve();
    };
    const timer = setTimeout(wake, Math.min(500 * 2 ** failures, LONGEST_WAIT_MS));
    signal.addEventListener('abort', wake);
    waiting.add(wake);
  });
}

export function serverIsBack() {
  if (waiting.size === 0) notify('server', null);
}
