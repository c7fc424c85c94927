// What a client keeps between visits. Users' games are in it, so the names and the shapes must stay readable.

/** @import { ClientStorage } from './types/client.js' */

/** Each value has an item of its own, so that two tabs do not write over each other's. */
export class Store {
  #storage;
  #prefix;

  /**
   * @param {string} server
   * @param {ClientStorage} [storage]
   */
  constructor(server, storage) {
    this.#storage = storage ?? ('document' in globalThis ? localStorage : inMemory());
    this.#prefix = `playproof-client ${server} `;
  }

  /** @type {(name: string) => any} */
  get(name) {
    return JSON.parse(this.#storage.getItem(this.#prefix + name) ?? 'null');
  }

  /**
   * @param {string} name
   * @param {object} value
   */
  set(name, value) {
    this.#storage.setItem(this.#prefix + name, JSON.stringify(value));
  }

  /** @param {string} name */
  delete(name) {
    this.#storage.removeItem(this.#prefix + name);
  }

  /**
   * The values whose names begin so.
   * @param {string} start
   * @returns {any[]}
   */
  list(start) {
    return Array.from({ length: this.#storage.length }, (_, index) => this.#storage.key(index) ?? '')
      .filter((key) => key.startsWith(this.#prefix + start))
      .flatMap((key) => this.get(key.slice(this.#prefix.length)) ?? []);
  }
}

/** @returns {ClientStorage} */
function inMemory() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
