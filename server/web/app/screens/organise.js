// The organiser's work: signing in, and making a contest.

import { button, html } from '../../lib/dom.js';
import { ask, path } from '../api.js';
import { allGames } from '../catalog.js';
import { dialog } from '../parts/dialogs.js';
import { draftForm } from '../parts/draft.js';
import { download } from '../parts/files.js';
import { field, form } from '../parts/forms.js';
import { go, refresh } from '../router.js';
import { contestLists } from './contests.js';
import { mendScreen } from './mend.js';

/** @import { Contest } from '../shapes.js' */

/** The organiser's token is kept for this tab alone. */
const TOKEN = 'playproof.organiser';

/** @param {import('../router.js').Visit} visit */
export async function organiseScreen(visit) {
  const { show, signal } = visit;
  const token = sessionStorage.getItem(TOKEN);
  if (!token) return show('Organise', signIn());
  if (visit.id) return mendScreen(visit, token);

  /** @param {object} draft */
  const create = async (draft) => {
    /** @type {Contest} */
    const contest = await ask('contests', { json: draft, token });
    if (contest.codes) await showCodes(contest.id, contest.codes);
    go(path`#/organise/${contest.id}`);
  };
  const signOut = () => {
    sessionStorage.removeItem(TOKEN);
    refresh();
  };
  show(
    'Organise',
    html('div', { class: 'heading' }, html('h1', {}, 'Organise'), button('Sign out', signOut)),
    html('section', { class: 'card' }, html('h2', {}, 'A new contest'), draftForm(await allGames(signal), create)),
    await contestLists('organise', signal),
  );
}

function signIn() {
  const input = html('input', { name: 'token', type: 'password', required: true, autocomplete: 'off' });
  const help =
    'It is PLAYPROOF_ADMIN_TOKEN, or the file admin-token in the server’s data folder. This tab alone keeps it.';
  const signing = form([field('Organiser’s token', input, help)], 'Sign in', async () => {
    const token = input.value.trim();
    await ask('organiser', { token });
    sessionStorage.setItem(TOKEN, token);
    refresh();
  });
  return html('div', { class: 'narrow' }, html('h1', {}, 'Organise'), html('section', { class: 'card' }, signing));
}

/**
 * @param {string} contest
 * @param {string[]} codes
 */
function showCodes(contest, codes) {
  const text = `${codes.join('\n')}\n`;
  return dialog('Entry codes', (close) => [
    html('p', {}, 'Each lets one player in. They are shown only now, so keep them.'),
    field('Codes', html('textarea', { readonly: true, rows: 6 }, text)),
    html(
      'p',
      { class: 'actions' },
      button('Download codes', () => download(`codes-${contest}.txt`, text), { class: 'primary' }),
      button('Done', close),
    ),
  ]);
}
