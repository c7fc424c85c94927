// Which screen is shown. All of a route is in the address's fragment, so no token or replay reaches a log.

import { button, fill, html, set } from '../lib/dom.js';
import { explain } from './api.js';
import { buttonRow, linkButton, paragraph } from './parts/layout.js';

/**
 * @typedef {object} Visit
 * @property {string} id What follows the screen's name in the address.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(title: string, ...content: import('../lib/dom.js').Child[]) => void} show
 * @property {(mayLeave: (() => Promise<boolean>) | null) => void} guard Asks before the screen is left.
 */

/** @typedef {(visit: Visit) => unknown} Screen */

const main = /** @type {HTMLElement} */ (document.querySelector('main'));

/** @type {Record<string, Screen | undefined>} */
let screens = {};
/** @type {(() => Promise<boolean>) | null} */
let mayLeave = null;
let [current, visiting] = ['', new AbortController()];

/** @param {Record<string, Screen>} all By the first word of their address. */
export function route(all) {
  screens = Object.assign(Object.create(null), all);
  addEventListener('hashchange', onHashChange);
  addEventListener('beforeunload', (event) => mayLeave && event.preventDefault());
  void render();
}

/** @param {string} address As in `#/contests`. */
export function go(address) {
  if (address === location.hash) void render();
  else location.hash = address;
}

/** @param {string} address Takes the place of this one in the history. */
export function replace(address) {
  history.replaceState(null, '', address);
  void render();
}

/** @param {string} address Another for the screen that is shown, which stays as it is. */
export function rename(address) {
  history.replaceState(null, '', (current = address));
}

/** Shows this screen afresh. */
export function refresh() {
  void render();
}

/**
 * @param {string} address
 * @returns {string} A link to give away.
 */
export function linkTo(address) {
  return new URL(address, location.href).href;
}

async function onHashChange() {
  if (!mayLeave) return render();
  const wanted = location.hash;
  history.replaceState(null, '', current);
  if (await mayLeave()) replace(wanted || '#/');
}

async function render() {
  visiting.abort();
  [current, visiting, mayLeave] = [location.hash, new AbortController(), null];
  const { signal } = visiting;
  const [, name = '', id = '', query = ''] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(current) ?? [];
  for (const link of document.querySelectorAll('nav a')) {
    set(/** @type {HTMLElement} */ (link), { 'aria-current': link.getAttribute('href') === `#/${name}` && 'page' });
  }
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  /** @type {Visit['show']} */
  const show = (title, ...content) => {
    if (signal.aborted) return;
    document.title = title ? `${title} · Playproof` : 'Playproof';
    set(fill(main, ...content), { 'aria-busy': null, inert: null });
    scrollTo(0, 0);
    const heading = main.querySelector('h1');
    if (heading) set(heading, { tabindex: -1 }).focus({ preventScroll: true });
  };
  set(main, { 'aria-busy': 'true', inert: true });
  try {
    const screen = screens[name] ?? (() => show('Not found', ...errorPage('There is no such page.')));
    await screen({
      id: decode(id),
      query: new URLSearchParams(query),
      signal,
      show,
      guard: (asks) => signal.aborted || (mayLeave = asks),
    });
  } catch (error) {
    show('Trouble', ...errorPage(explain(error)));
  }
}

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} message */
function errorPage(message) {
  return [
    html('h1', {}, 'This cannot be shown'),
    paragraph(message),
    buttonRow(linkButton('All games', '#/', 'primary'), button('Try again', refresh)),
  ];
}
