// Notices above every screen.

import { button, fill, html } from '../../lib/dom.js';

/** @import { Child } from '../../lib/dom.js' */

const notices = html('div', { class: 'notices', role: 'alert' });
document.body.append(notices);

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Shows a notice, in place of the last of that name.
 * @param {string} name
 * @param {string | null} text Null takes it away.
 * @param {Child} [buttons] By default, one that dismisses it.
 */
export function notify(name, text, buttons = button('Dismiss', () => notify(name, null))) {
  if (shown.get(name)?.firstChild?.textContent === text) return;
  if (text === null) shown.delete(name);
  else shown.set(name, html('div', {}, html('span', {}, text), buttons));
  fill(notices, [...shown.values()]);
}
