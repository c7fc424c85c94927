// Which keys and taps are meant for what.

import { set } from '../../lib/dom.js';

/**
 * Listens for the keys that are not meant for a field, a button, a dialog or the browser.
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => boolean} take True if it took the key.
 */
export function onKeys(signal, take) {
  /** @param {KeyboardEvent} event */
  const listen = (event) => {
    const target = /** @type {Element} */ (event.target);
    const presses = (event.key === 'Enter' || event.key === ' ') && target.closest('a, button, summary');
    const types = target.closest('input, select, textarea') || document.querySelector('dialog[open]');
    if (!presses && !types && !event.ctrlKey && !event.metaKey && !event.altKey && take(event)) event.preventDefault();
  };
  document.addEventListener('keydown', listen, { signal });
}

/**
 * Keeps what has just appeared from taking the taps that were meant for what was there before. It has
 * `data-shielded`, and its buttons and links take no pointer, until the player's hands have rested.
 * @param {HTMLElement} element
 * @param {number} ms How long they must rest.
 */
export function shield(element, ms) {
  const listening = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      listening.abort();
      set(element, { 'data-shielded': null });
    }, ms);
  };
  const options = { capture: true, signal: listening.signal };
  for (const type of ['pointerdown', 'keydown']) document.addEventListener(type, wait, options);
  set(element, { 'data-shielded': true });
  wait();
}
