// The organiser's work on players: finding, renaming, blocking and erasing them, and replacing a token.

import { button, fill, html } from '../../lib/dom.js';
import { signInLink } from '../account.js';
import { PagedList, path, request } from '../api.js';
import { amend } from '../organiser.js';
import { refresh } from '../router.js';
import { askForm, confirm, tell } from './dialogs.js';
import { action, field, form, select } from './forms.js';
import { buttonRow, muted, paragraph } from './layout.js';
import { listing, named } from './lists.js';

/** @import { Account } from '../answers.js' */

const PAGE = 100;

/** @param {boolean} required */
export function reasonField(required) {
  return field('Reason', html('input', { name: 'reason', required }), 'It goes into the export, for all to read.');
}

/**
 * @param {Account[]} blocked
 * @param {string} token
 * @param {() => unknown} changed
 * @returns {HTMLElement[]}
 */
export function playerTools(blocked, token, changed) {
  const edit = async (/** @type {string} */ who) => (await editPlayer(who, token)) && changed();
  /** @type {(label: string, accounts: Account[]) => HTMLElement} */
  const list = (label, accounts) => {
    const rows = accounts.map(({ id, name }) => ({ cells: [named(name), action('Edit', () => edit(id))] }));
    return listing(label, ['Player', '>Change'], rows);
  };
  /** @type {PagedList<Account>} */
  const players = new PagedList('players?', PAGE, { token });
  const more = async () => {
    const hasMore = await players.readPage();
    fill(everyone, list('All players', players.items), hasMore && buttonRow(action('Show more', more)));
  };
  const everyone = html('div', {}, buttonRow(action('List all players', more)));
  const name = field('Find a player', html('input', { name: 'find', required: true }), 'By name or id.');
  return [
    html('h2', {}, 'Players'),
    form([name], 'Find', ({ find }) => edit(find)),
    everyone,
    html('h3', {}, 'Blocked'),
    blocked.length > 0 ? list('Blocked players', blocked) : muted('Nobody is blocked.'),
  ];
}

/**
 * @param {string} who An id, or else a name.
 * @param {string} token
 * @returns {Promise<Account | null>} The player, if they were changed.
 */
export async function editPlayer(who, token) {
  /** @type {Account} */
  const before = await request(path`players?find=${who}`, { token });
  /** @type {[string, string][]} */
  const choices = [
    ['false', 'Yes'],
    ['true', 'No: blocked'],
  ];
  const content = [
    field('Name', html('input', { name: 'name', required: true, value: before.name })),
    field('May play', select({ name: 'blocked' }, choices, String(before.blocked))),
    reasonField(false),
    buttonRow(
      action('Reset token', () => resetToken(before, token)),
      button('Erase', () => erase(before, token)),
    ),
  ];
  let after = null;
  await askForm('Edit a player', content, 'Save', async ({ name, blocked, reason }) => {
    const changes = {
      ...(name !== before.name && { name }),
      ...(blocked !== String(before.blocked) && { blocked: !before.blocked }),
    };
    after = await amend(path`players/${before.id}`, changes, reason, token);
  });
  return after;
}

/**
 * @param {Account} player
 * @param {string} token
 */
async function resetToken({ id, name }, token) {
  const consequence = 'They are signed out on every device, until they open the new sign-in link.';
  if (!(await confirm(`Reset the token of ${name}?`, consequence, 'Reset'))) return;
  const fresh = await request(path`players/${id}/token`, { method: 'POST', token, creates: 'token' });
  const advice = paragraph('Give it to ', named(name), ' alone. If it is lost, reset the token again.');
  await tell('The new sign-in link', [advice, signInLink(fresh.token)], 'Done');
}

/**
 * @param {Account} player
 * @param {string} token
 */
function erase({ id, name }, token) {
  const consequence =
    'Their name and games are removed from the server, and their results leave every ranking. This cannot be undone. It does not reach backups, or exports that were already fetched.';
  return askForm(`Erase ${name}?`, [paragraph(consequence)], 'Erase for good', async () => {
    await request(path`players/${id}`, { method: 'DELETE', token });
    refresh();
  });
}
