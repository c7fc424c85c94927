// What the browser keeps between visits. Where it keeps nothing, values last until the page is left.

const PREFIX = 'playproof.';

/** @type {Map<string, string>} What could not be stored. */
const unsaved = new Map();

/** It fires `failure` when the browser first refuses to store something. */
export const storage = new EventTarget();

/** @returns {boolean} Whether a reload would lose nothing. */
export function isAllSaved() {
  return unsaved.size === 0;
}

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 * @returns {boolean} False if it will not outlast the page.
 */
export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
    return true;
  } catch {
    if (isAllSaved()) storage.dispatchEvent(new Event('failure'));
    unsaved.set(name, text);
    return false;
  }
}

/**
 * @param {string} prefix
 * @returns {string[]} The names that begin so.
 */
export function namesFrom(prefix) {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {
    // The browser allows no storage.
  }
  return [...names].filter((name) => name.startsWith(prefix));
}
