// What the screens of a contest and of a series share: the way in by a code, and the files to check it by.

import { html } from '../../lib/dom.js';
import { fetchFile } from '../api.js';
import { giveCode } from '../entry.js';
import { refresh } from '../router.js';
import { download } from './files.js';
import { action } from './forms.js';
import { buttonRow, card, linkButton, paragraph, warning } from './layout.js';

/** @param {string} address Of a contest or a series. */
export function codeButton(address) {
  return action('Enter with a code', async () => (await giveCode(address)) && refresh(), { class: 'primary' });
}

/**
 * The server does not say whether what it hides is there, so neither can this.
 * @param {import('../router.js').Visit} visit
 * @param {'contest' | 'series'} noun
 * @param {string} address
 * @param {string | null} problem What is wrong with the player's sign-in.
 */
export function showHidden({ show }, noun, address, problem) {
  show(
    'Private, or not there',
    html('h1', {}, 'Private, or not there'),
    paragraph(
      `Either there is no such ${noun}, or it is private. If you have a code for it, enter with that. If you have entered on another device, open your sign-in link here.`,
    ),
    problem && warning(problem),
    buttonRow(!problem && codeButton(address), linkButton('All contests', '#/contests')),
  );
}

/**
 * @param {string} address Of a contest or a series.
 * @param {string} id
 * @param {string | undefined} token A link cannot carry one, so with it the files are fetched first.
 * @param {{closed: boolean, running?: boolean}} has Whether anything has closed, and whether the organiser may export open play that has not.
 */
export function downloads(address, id, token, has) {
  /** @type {(label: string, file: string, type: string) => HTMLElement} */
  const way = (label, file, type) =>
    token
      ? action(label, async () => download(`${id}.${type}`, await fetchFile(`${address}/${file}`, token)))
      : html('a', { class: 'button', href: `api/v1/${address}/${file}`, download: `${id}.${type}` }, label);
  return buttonRow(
    has.closed && way('Download export', 'export', 'json'),
    has.running && way('Export with running games', 'export?running=true', 'json'),
    way('Standings as CSV', 'standings.csv', 'csv'),
  );
}

/**
 * @param {HTMLElement} files
 * @param {string} held What the export holds.
 */
export function evidence(files, held = 'every game') {
  return card(
    html('h2', {}, 'Check it yourself'),
    paragraph(
      `The export holds ${held}. With it, `,
      html('code', {}, 'playproof audit'),
      ' works out the ranking again, offline, and finds your receipt in it.',
    ),
    files,
  );
}
