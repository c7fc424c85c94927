// One request to a server.

/** @import * as api from './types/client.js' */

/** A server that says nothing for this long is taken to be away. */
const TIMEOUT_MS = 20_000;

/** @implements {api.ServerError} */
export class ServerError extends Error {
  name = 'ServerError';

  /**
   * @param {string} message
   * @param {{status: number, reason?: string | undefined, retryAfter?: number, cause?: unknown}} facts
   */
  constructor(message, { status, reason, retryAfter, ...options }) {
    super(message, options);
    this.status = status;
    this.reason = reason;
    this.retryAfter = retryAfter;
  }

  get transient() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/**
 * @typedef {object} Request
 * @property {object | string} [body] JSON, or a replay. It makes the request a `POST`.
 * @property {'GET' | 'DELETE'} [method]
 * @property {string | undefined} [token]
 * @property {string} [key] The `Idempotency-Key`.
 * @property {string} [needs] A key that the server's answer has. One without it is a stranger's, and settles nothing.
 * @property {AbortSignal | undefined} [signal]
 */

/**
 * @param {URL} url
 * @param {Request} request
 * @returns {Promise<any>}
 */
export async function request(url, { method = 'GET', body, token, key, needs, signal }) {
  const headers = new Headers({
    ...(typeof body === 'object' && { 'content-type': 'application/json' }),
    ...(token && { authorization: `Bearer ${token}` }),
    ...(key && { 'idempotency-key': key }),
  });
  const sent =
    body === undefined ? { method } : { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
  const fetching = new AbortController();
  const abort = () => fetching.abort();
  signal?.throwIfAborted();
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(abort, TIMEOUT_MS);
  let response, answer;
  try {
    response = await fetch(url, { ...sent, headers, signal: fetching.signal });
    answer = response.status === 204 ? undefined : await response.json();
    if (response.ok && needs && !(needs in answer)) throw new Error(`the answer has no \`${needs}\``);
  } catch (cause) {
    signal?.throwIfAborted();
    // What is not JSON comes from something on the way, such as a proxy or a hotel's login page.
    throw new ServerError(`no answer from the server at ${url.origin}`, { status: 0, cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  if (response.ok) return answer;
  const { status } = response;
  const retryAfter = Number(response.headers.get('retry-after')) || 0;
  throw new ServerError(answer?.detail ?? `status ${status}`, { status, reason: answer?.reason, retryAfter });
}

/**
 * Repeats a request until the server has answered for it. It must be one that counts once, however often it is sent.
 * @template T
 * @param {() => Promise<T>} send
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T>}
 */
export async function persist(send, signal) {
  for (let seconds = 0.5; ; seconds = Math.min(2 * seconds, 30)) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ServerError && error.transient)) throw error;
      // By chance, so that the players of a server that comes back do not all knock at once.
      await pause((error.retryAfter ?? 0) + (seconds * (1 + Math.random())) / 2, signal);
    }
  }
}

/**
 * It ends early when the browser comes online.
 * @param {number} seconds
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<void>}
 */
function pause(seconds, signal) {
  signal?.throwIfAborted();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.('online', wake);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, 1000 * seconds);
    globalThis.addEventListener?.('online', wake);
    signal?.addEventListener('abort', wake);
  });
}

/**
 * A tag that escapes each value of a path, as in path`contests/${id}`.
 * @param {TemplateStringsArray} parts
 * @param {...string} ids
 */
export function path(parts, ...ids) {
  if (ids.some((id) => typeof id !== 'string' || /^\.{0,2}$/.test(id)))
    throw new TypeError('an id is needed, as a string');
  return String.raw({ raw: parts }, ...ids.map(encodeURIComponent));
}
