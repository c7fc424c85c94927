// Requests to the server, repeated while it is away.

import { sentence } from '../lib/text.js';
import { serverIsBack, waitForServer } from './parts/reconnect.js';

/** The server's no, in its own words. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} detail
   */
  constructor(status, detail) {
    super(sentence(detail));
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get transient() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {unknown} error
 * @returns {error is ApiError} Whether the server has answered, and would answer the same again.
 */
export function isRefusal(error) {
  return error instanceof ApiError && !error.transient;
}

/**
 * @typedef {object} RequestOptions
 * @property {'POST' | 'PATCH' | 'DELETE'} [method] By default POST if there is a body, and else GET.
 * @property {object} [json]
 * @property {string | Blob} [body]
 * @property {string | undefined} [token]
 * @property {AbortSignal | undefined} [signal] With it, the request is repeated until it is answered or aborted: it must be safe to repeat.
 * @property {boolean} [searches] Whether it waits its turn among the server's searches. To ask again would only lose that turn.
 * @property {string} [meanwhile] What the player should know while it is repeated.
 * @property {string} [creates] What it makes, such as `attempt 2`. It then carries an `Idempotency-Key`.
 */

export const MOST_ITEMS = 1000;
const TIMEOUT_MS = 20_000;
const SEARCH_TIMEOUT_MS = 600_000;

/** @type {Map<string, string>} The key of each creating request that has had no answer, for when it is sent again. */
const keys = new Map();

/**
 * @param {string} path Relative to `/api/v1/`.
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function request(path, options = {}) {
  for (let failures = 1; ; failures += 1) {
    try {
      return await requestOnce(path, options);
    } catch (error) {
      if (!options.signal || !(error instanceof ApiError) || !error.transient) throw error;
      await waitForServer(error.status, failures, options.signal, options.meanwhile);
    }
  }
}

/**
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<any>}
 */
async function requestOnce(path, { method, json, body, token, signal, creates, searches }) {
  signal?.throwIfAborted();
  if (token && !/^[ -~]+$/.test(token)) throw new ApiError(401, 'that is not a token');
  const sent = json ? JSON.stringify(json) : body;
  const identity = JSON.stringify([creates, path, token, creates && sent]);
  if (creates && !keys.has(identity)) keys.set(identity, randomHex(16));
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(json && { 'content-type': 'application/json' }),
    ...(creates && { 'idempotency-key': keys.get(identity) }),
  };
  const init = { method: method ?? (sent === undefined ? 'GET' : 'POST'), headers, body: sent ?? null };
  const { status, answer } = await fetchJson(`api/v1/${path}`, init, searches ? SEARCH_TIMEOUT_MS : TIMEOUT_MS, signal);
  signal?.throwIfAborted();
  const error = errorOf(status, answer);
  if (!error?.transient) {
    keys.delete(identity);
    serverIsBack();
  }
  if (error) throw error;
  return answer;
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {number} timeout
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<{status: number, answer: any}>} The status is 0 if nothing came in time, and the answer undefined if it is not JSON.
 */
async function fetchJson(url, init, timeout, signal) {
  const fetching = new AbortController();
  const abort = () => fetching.abort();
  const timer = setTimeout(abort, timeout);
  signal?.addEventListener('abort', abort);
  const response = await fetch(url, { ...init, signal: fetching.signal }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  return { status: response?.status ?? 0, answer };
}

/**
 * @param {number} status
 * @param {any} answer
 * @returns {ApiError | null}
 */
function errorOf(status, answer) {
  if (status === 204 || (status >= 200 && status < 300 && answer !== undefined)) return null;
  if (answer?.detail) return new ApiError(status, answer.detail);
  // An answer that is not the server's own comes from something on the way.
  if (status === 413) return new ApiError(413, 'that is too large');
  return new ApiError(0, 'the server cannot be reached; try again');
}

/**
 * @param {string} path Relative to `/api/v1/`.
 * @param {string} token
 * @returns {Promise<Blob>}
 */
export async function fetchFile(path, token) {
  const response = await fetch(`api/v1/${path}`, { headers: { authorization: `Bearer ${token}` } }).catch(() => null);
  const file = response?.ok && (await response.blob().catch(() => null));
  if (file) return file;
  throw errorOf(response?.status ?? 0, await response?.json().catch(() => undefined));
}

/**
 * A list that is read a page at a time.
 * @template {{id: string} | {cursor: string}} T
 */
export class PagedList {
  /** @type {T[]} All that have been read. */
  items = [];
  #url;
  #size;
  #options;

  /**
   * @param {string} list Its path and query, ending in `?` or `&`.
   * @param {number} size
   * @param {RequestOptions} options
   */
  constructor(list, size, options) {
    this.#url = `${list}limit=${size}`;
    this.#size = size;
    this.#options = options;
  }

  /** @returns {Promise<boolean>} Whether there may be more. */
  async readPage() {
    const last = this.items.at(-1);
    const after = last ? path`&after=${'cursor' in last ? last.cursor : last.id}` : '';
    const page = await request(this.#url + after, this.#options);
    this.items.push(...page);
    return page.length === this.#size;
  }
}

/**
 * Every item of a list.
 * @template {{id: string}} T
 * @param {string} list Its path and query, ending in `?` or `&`.
 * @param {RequestOptions} options
 * @returns {Promise<T[]>}
 */
export async function requestAll(list, options) {
  /** @type {PagedList<T>} */
  const paged = new PagedList(list, MOST_ITEMS, options);
  while (await paged.readPage());
  return paged.items;
}

/** @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (it) => it.toString(16).padStart(2, '0')).join('');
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
  if (error instanceof ApiError) return error.message;
  if (error instanceof DOMException && error.name === 'AbortError') return '';
  console.error(error);
  return 'Something went wrong in this page. Reload it to go on.';
}
