// Asking the server, and waiting for it when it is away.

import { sentence } from '../lib/text.js';
import { waitForServer, serverIsBack } from './parts/away.js';

/** The server's no, in its own words. */
export class Refusal extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} detail
   */
  constructor(status, detail) {
    super(sentence(detail));
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @typedef {object} Asking
 * @property {'POST' | 'PATCH'} [method] By default POST if there is a body, and else GET.
 * @property {object} [json]
 * @property {string | Blob} [body]
 * @property {string | undefined} [token]
 * @property {AbortSignal} [signal] With it, the request is repeated until it is answered or aborted: it must be safe to repeat.
 */

const PATIENCE_MS = 20_000;

/**
 * @param {string} path Relative to `/api/v1/`.
 * @param {Asking} [asking]
 * @returns {Promise<any>}
 */
export async function ask(path, asking = {}) {
  for (let failures = 1; ; failures += 1) {
    try {
      return await askOnce(path, asking);
    } catch (error) {
      if (!asking.signal || !(error instanceof Refusal) || !error.passing) throw error;
      await waitForServer(error.status, failures, asking.signal);
    }
  }
}

/**
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
async function askOnce(path, { method, json, body, token, signal }) {
  const sent = json ? JSON.stringify(json) : body;
  if (token && !/^[ -~]+$/.test(token)) throw new Refusal(401, 'that is not a token');
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  let [status, text] = [0, ''];
  try {
    const response = await fetch(`api/v1/${path}`, {
      method: method ?? (sent === undefined ? 'GET' : 'POST'),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { 'content-type': 'application/json' }),
      },
      ...(sent !== undefined && { body: sent }),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    [text, status] = [await response.text(), response.status];
  } catch {
    // The status stays 0.
  }
  signal?.throwIfAborted();
  const answer = parse(text);
  if (status >= 200 && status < 300 && answer !== undefined) {
    serverIsBack();
    return answer;
  }
  // An answer that is not the server's own comes from something on the way.
  throw answer?.detail
    ? new Refusal(status, answer.detail)
    : new Refusal(
        status === 413 ? 413 : 0,
        status === 413 ? 'that is too large' : 'the server cannot be reached; try again',
      );
}

/**
 * @param {string} text
 * @returns {any}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * A tag that escapes each value of an address, as in path`contests/${id}`.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 * @returns {string}
 */
export function path(parts, ...values) {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/**
 * @param {unknown} error
 * @returns {string} What to tell the player. It is empty for a request that the page itself gave up.
 */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof DOMException && error.name === 'AbortError') return '';
  console.error(error);
  return 'Something went wrong in this page. Reload it to go on.';
}
