// A player's side of a contest server. docs/server.md has the routes.

import { Attempt } from './attempt.js';
import { holderOf } from './holder.js';
import { Outbox } from './outbox.js';
import { randomHex } from './random.js';
import { ServerError, path, request } from './request.js';
import { Store } from './store.js';

export { ServerError };

/** @import * as api from './types/client.js' */
/** @import { Request } from './request.js' */

/** @implements {api.Client} */
export class Client {
  #api;
  /** @type {string | undefined} */
  #token;
  #fetchToken;
  #store;
  #outbox;
  #closing = new AbortController();

  /**
   * @param {string | URL} server
   * @param {api.ClientOptions} [options]
   */
  constructor(server, { token, storage, onAnswer } = {}) {
    const root = new URL(server, globalThis.location?.href);
    if (!/^https?:$/.test(root.protocol)) throw new TypeError(`the server's URL must begin with http: ${server}`);
    this.#api = new URL(`${root.pathname.replace(/\/?(api\/v1\/?)?$/, '')}/api/v1/`, root);
    this.#token = typeof token === 'function' ? undefined : token;
    this.#fetchToken = typeof token === 'function' ? token : undefined;
    this.#store = new Store(this.#api.href, storage);
    this.#outbox = new Outbox(this.#store, (where, how) => this.#send(where, how), onAnswer);
    this.#outbox.flush(this.token, Boolean(this.#fetchToken));
  }

  /** @returns {api.Player | null} */
  get player() {
    return this.#store.get('player');
  }

  get token() {
    return this.#fetchToken ? this.#token : (this.#token ?? this.player?.token);
  }

  get pending() {
    return this.#outbox.list().map(({ contest, code, refusal }) => ({ contest, code, ...(refusal && { refusal }) }));
  }

  /** @param {string} name */
  async register(name) {
    /** @type {api.Player} */
    const player = await this.#create('players', { body: { name }, needs: 'token' }, name, (it) =>
      this.#store.set('player', it),
    );
    this.#token = this.#fetchToken = undefined;
    this.#outbox.flush(player.token);
    return player;
  }

  /** @type {api.Client['contests']} */
  async contests(query) {
    return this.#get('contests', query);
  }

  /** @type {api.Client['contest']} */
  async contest(id) {
    return this.#get(path`contests/${id}`);
  }

  /** @type {api.Client['leaderboard']} */
  async leaderboard(contest, query) {
    return this.#get(path`contests/${contest}/leaderboard`, query);
  }

  /** @type {api.Client['allSeries']} */
  async allSeries(query) {
    return this.#get('series', query);
  }

  /** @type {api.Client['series']} */
  async series(id) {
    return this.#get(path`series/${id}`);
  }

  /** @type {api.Client['seriesLeaderboard']} */
  async seriesLeaderboard(series, query) {
    return this.#get(path`series/${series}/leaderboard`, query);
  }

  /** @type {api.Client['enterSeries']} */
  async enterSeries(series, code) {
    await this.#create(path`series/${series}/entries`, { body: { code }, token: this.#need(), needs: 'player' }, code);
  }

  /** @type {api.Client['me']} */
  async me() {
    this.#need();
    return this.#get('me');
  }

  /** @type {api.Client['results']} */
  async results(query) {
    this.#need();
    return this.#get('me/results', query);
  }

  /** @type {api.Client['enter']} */
  async enter(contest, code) {
    await this.#create(
      path`contests/${contest}/entries`,
      { body: { code }, token: this.#need(), needs: 'player' },
      code,
    );
  }

  /** @type {api.Client['submit']} */
  async submit(contest, game) {
    const code = typeof game === 'string' ? game : game?.code;
    if (typeof code !== 'string' || typeof contest !== 'string' || !contest)
      throw new TypeError("`submit` takes a contest's id, and a game or its share code");
    const kept = this.#outbox.keep(contest, code, this.#present);
    this.#closing.signal.throwIfAborted();
    if (!kept.token && !this.#fetchToken)
      throw new Error('there is no player yet: the game is kept, and will be sent after `register`');
    return this.#outbox.deliver(kept);
  }

  /** @type {api.Client['discard']} */
  discard({ contest, code }) {
    for (const kept of this.#outbox.list())
      if (kept.contest === contest && kept.code === code) this.#outbox.discard(kept);
  }

  /** @param {string} contest */
  async attempt(contest) {
    const [where, token] = [path`contests/${contest}/attempts`, this.#need()];
    /** @type {(where: string, how?: Request) => Promise<any>} */
    const send = (to, how) => this.#send(to, { ...how, token });
    /** @type {{id: string, result: number | null}[]} */
    const earlier = await send(where);
    const live = earlier.find(({ result }) => result === null);
    const how = { token, needs: 'position' };
    const view = await (live
      ? send(path`attempts/${live.id}`, how)
      : this.#create(where, { ...how, body: '' }, earlier.length));
    return new Attempt(view, send, this.#closing.signal);
  }

  async erase() {
    await this.#send('me', { method: 'DELETE', token: this.#need() });
    // Any further request with an account's JWT would make the player anew.
    const holder = holderOf(this.token);
    this.#token = this.#fetchToken = undefined;
    if (this.player?.token === holder) this.#store.delete('player');
    for (const kept of this.#outbox.list()) if (holderOf(kept.token) === holder) this.#outbox.discard(kept);
  }

  close() {
    this.#closing.abort();
    this.#outbox.close();
  }

  /** The token for a request on behalf of whoever plays now. With a function, that is found out as it is sent. */
  get #present() {
    return this.#fetchToken ? undefined : this.token;
  }

  #need() {
    const token = this.#present;
    if (!token && !this.#fetchToken)
      throw new Error('there is no player yet: call `register`, or give the client a `token`');
    return token;
  }

  /** Asks the maker's function for the token, if there is one. */
  async #renew() {
    if (!this.#fetchToken) return;
    const before = holderOf(this.#token);
    try {
      this.#token = (await this.#fetchToken()) ?? undefined;
    } catch (cause) {
      throw new ServerError('the function `token` has failed', { status: 0, cause });
    } finally {
      // A game is that of whoever is signed in, or failing that of whoever last was.
      this.#outbox.claim(this.#token);
    }
    if (holderOf(this.#token) !== before && !this.#closing.signal.aborted) this.#outbox.flush(this.#token);
  }

  /**
   * @param {string} where
   * @param {Request} how Its `token` says on whose behalf. If that is the present player, their newest goes in its place.
   */
  async #send(where, how) {
    await this.#renew();
    const isOwn = how.token ? holderOf(how.token) === holderOf(this.token) : Boolean(this.#fetchToken);
    const token = isOwn ? this.token : how.token;
    return request(new URL(where, this.#api), { signal: this.#closing.signal, ...how, token });
  }

  /**
   * @param {string} where
   * @param {object} [query]
   */
  #get(where, query = {}) {
    // A list, such as that of `players`, becomes its items joined by commas.
    const pairs = Object.entries(query).filter(([, value]) => (value ?? null) !== null);
    return this.#send(pairs.length > 0 ? `${where}?${new URLSearchParams(pairs)}` : where, { token: this.#present });
  }

  /**
   * A request that creates. Its key is kept until it is answered, so asking again, even after a reload, creates no second one.
   * @param {string} where
   * @param {Request} how
   * @param {unknown} which What tells it from other requests to this place.
   * @param {(answer: any) => void} [keep] Stores the answer, before the key that could fetch it again is dropped.
   */
  async #create(where, how, which, keep) {
    const [name, asked] = [`key ${where}`, JSON.stringify([holderOf(how.token), which])];
    const before = this.#store.get(name);
    const key = before?.asked === asked ? before.key : randomHex();
    this.#store.set(name, { asked, key });
    try {
      const answer = await this.#send(where, { ...how, key });
      keep?.(answer);
      this.#store.delete(name);
      return answer;
    } catch (error) {
      if (error instanceof ServerError && !error.transient) this.#store.delete(name);
      throw error;
    }
  }
}
