// Tables, names and times, as the screens show them.

import { html } from '../../lib/dom.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @param {string} label
 * @param {string[]} headings One that begins with `>` is of numbers.
 * @param {{cells: Child[], mine?: boolean}[]} rows
 * @returns {HTMLElement}
 */
export function listing(label, headings, rows) {
  const classes = headings.map((heading) => heading.startsWith('>') && 'numeric');
  const head = headings.map((heading, index) =>
    html('th', { scope: 'col', class: classes[index] }, heading.replace(/^>/, '')),
  );
  const body = rows.map(({ cells, mine }) =>
    html(
      'tr',
      { class: mine && 'mine' },
      cells.map((cell, index) => html('td', { class: classes[index] }, cell)),
    ),
  );
  return html(
    'table',
    { class: 'listing', 'aria-label': label },
    html('thead', {}, html('tr', {}, head)),
    html('tbody', {}, body),
  );
}

/**
 * Somebody's own text, kept from changing the direction of what is around it.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function named(text) {
  return html('bdi', {}, text);
}

/**
 * @param {string | number} time
 * @returns {HTMLElement} In the reader's time zone.
 */
export function when(time) {
  const date = new Date(time);
  return html(
    'time',
    { datetime: date.toISOString() },
    date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  );
}
