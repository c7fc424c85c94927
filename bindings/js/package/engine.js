// One game's operations. It sorts a caller's arguments; the module judges their values.

import { Game } from './game.js';
import { Instance } from './instance.js';
import { randomHex } from './random.js';

/** @import { Bind, Place, Search } from './module.js' */
/** @import * as api from './types/index.js' */
/** @import { Workers } from './workers.js' */

const START = ['mode', 'rules', 'seed', 'position'];
const SEARCH = ['time', 'nodes', 'width', 'memory', 'goal', 'signal', 'onProgress'];
const OPTIONS = { hint: [...SEARCH, 'top', 'peek'], solve: SEARCH, review: SEARCH };

/** @implements {api.Engine} */
export class Engine {
  #instance;
  #workers;
  #limit;

  /**
   * @param {string} game
   * @param {Bind} bind
   * @param {WebAssembly.Module} module
   * @param {Workers} workers
   */
  constructor(game, bind, module, workers) {
    this.#instance = new Instance(bind, module);
    this.#workers = workers;
    this.#limit = this.#instance.call(({ engine }) => engine.limit());
    /** @type {api.GameInfo[]} */
    const all = JSON.parse(this.#instance.call(({ engine }) => engine.games()));
    this.info = all.filter((info) => info.game === game).reduce((a, b) => (a.rules > b.rules ? a : b));
  }

  /** @param {api.StartOptions} [options] */
  start(options = {}) {
    const { player, ...start } = checkKeys('start', options, [...START, 'player']);
    if (typeof (player ?? '') !== 'string') throw new TypeError('`player`: expected a string');
    return new Game(this.#instance, [this.#request(start), randomHex(), player ?? '']);
  }

  /** @param {api.Replay} replay */
  resume(replay) {
    return new Game(this.#instance, this.#bytes(replay));
  }

  /**
   * @param {api.Replay} replay
   * @returns {api.Verdict}
   */
  verify(replay) {
    const bytes = bytesOf(replay);
    const message = this.#excess(bytes);
    if (message) return { valid: false, reason: 'too_large', message };
    return JSON.parse(this.#instance.call(({ engine }) => engine.verify(bytes)));
  }

  /** @type {api.Engine['hint']} */
  hint = (place, options) => this.#search('hint', place, options);

  /** @type {api.Engine['solve']} */
  solve = (place, options) => this.#search('solve', place, options);

  /** @type {api.Engine['review']} */
  review = (replay, options) => this.#search('review', replay, options);

  /**
   * @param {Search} search
   * @param {unknown} from A replay, or a start, which may hold the options too.
   * @param {object} [options]
   */
  async #search(search, from, options = {}) {
    const given = checkKeys(search, options, OPTIONS[search]);
    const isStart = search !== 'review' && isRecord(from) && !(from instanceof Game);
    const all = isStart ? { ...checkKeys(search, from, [...START, ...OPTIONS[search]]), ...given } : given;
    const { mode, rules, seed, position, signal, onProgress, ...rest } = all;
    if (isStart && search === 'hint' && (seed ?? null) === null) {
      if (rest.peek) throw new Error('`peek` needs a game, or a `seed`');
      if ((position ?? null) === null) throw new Error('a hint needs a `position`, or the `seed` of a deal');
    }
    /** @type {Place} A copy of the bytes, since a search may have to wait. */
    const place = isStart
      ? [this.#request({ mode, rules, seed, position }), randomHex(), '']
      : new Uint8Array(this.#bytes(from));
    return JSON.parse(await this.#workers.run({ search, place, options: toJson(rest) }, signal, onProgress));
  }

  /** @param {object} start */
  #request(start) {
    return toJson({ game: this.info.game, ...start });
  }

  /** @param {unknown} replay */
  #bytes(replay) {
    const bytes = bytesOf(replay);
    const message = this.#excess(bytes);
    if (message) throw new Error(message);
    return bytes;
  }

  /**
   * The verifier would say the same, but a file of gigabytes cannot be copied into the module.
   * @param {Uint8Array} bytes
   */
  #excess({ length }) {
    return length > this.#limit && `the replay has ${length} bytes, and the limit is ${this.#limit}`;
  }
}

/** @type {(value: unknown) => string} Such as `Object` or `ArrayBuffer`, whichever frame it was made in. */
const classOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @type {(value: unknown) => boolean} */
const isRecord = (value) => classOf(value) === 'Object';

/**
 * @param {string} method
 * @param {any} options
 * @param {string[]} known
 * @returns {Record<string, any>} Those that are not undefined.
 */
function checkKeys(method, options, known) {
  if (!isRecord(options) || options instanceof Game)
    throw new TypeError(`\`${method}\` takes its options as a plain object`);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new Error(`\`${method}\` has no option \`${unknown}\`; it takes ${known.join(', ')}`);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/**
 * `JSON.stringify` would make null of NaN, which asks for the default.
 * @param {object} request
 */
function toJson(request) {
  return JSON.stringify(request, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value))
      throw new Error(`\`${key}\`: ${value} is no finite number`);
    if (typeof value !== 'bigint') return value;
    return key === 'seed' ? String(value) : Number(value);
  });
}

/**
 * @param {unknown} replay
 * @returns {Uint8Array}
 */
function bytesOf(replay) {
  if (replay instanceof Game) return bytesOf(replay.code);
  if (typeof replay === 'string') return new TextEncoder().encode(replay);
  if (ArrayBuffer.isView(replay)) return new Uint8Array(replay.buffer, replay.byteOffset, replay.byteLength);
  if (classOf(replay) === 'ArrayBuffer') return new Uint8Array(/** @type {ArrayBuffer} */ (replay));
  throw new TypeError(`a replay is a string, bytes or a game, and this is ${classOf(replay)}`);
}
