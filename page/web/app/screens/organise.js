// The organiser's work: signing in, making a contest or a series, and the players.

import { button, fill, html } from '../../lib/dom.js';
import { path, request } from '../api.js';
import { allGames } from '../catalog.js';
import { blockedPlayers, checkOrganiser, organiserToken, setOrganiserToken } from '../organiser.js';
import { contestForm } from '../parts/contest-form.js';
import { confirm } from '../parts/dialogs.js';
import { copyable, field, form } from '../parts/forms.js';
import { card, paragraph, warning } from '../parts/layout.js';
import { playerTools } from '../parts/players.js';
import { seriesForm } from '../parts/series-form.js';
import { go, refresh } from '../router.js';
import { contestLists } from './contests.js';
import { manageSeriesScreen } from './manage-series.js';
import { manageHeading, manageScreen } from './manage.js';

/** @param {import('../router.js').Visit} visit */
export async function organiseScreen(visit) {
  const { show, signal } = visit;
  const token = organiserToken();
  const key = token && (await checkOrganiser(token, signal));
  if (!token || !key) return show('Organise', signIn(Boolean(token)));
  const isSeries = visit.query.has('series');
  if (visit.id) return (isSeries ? manageSeriesScreen : manageScreen)(visit, token);
  if (isSeries) return newSeriesScreen(visit, token);

  /** @param {object} draft */
  const create = async (draft) => {
    const { id } = await request('contests', { json: draft, token, creates: 'contest' });
    visit.guard(null);
    go(path`#/organise/${id}`);
  };
  const signOut = () => {
    setOrganiserToken(null);
    refresh();
  };
  const players = card();
  /** @type {() => Promise<HTMLElement>} */
  const listPlayers = async () => fill(players, playerTools(await blockedPlayers(token, signal), token, listPlayers));
  const [games, lists] = await Promise.all([allGames(signal), contestLists('organise', token, signal), listPlayers()]);
  show(
    'Organise',
    html('div', { class: 'heading' }, html('h1', {}, 'Organise'), button('Sign out', signOut)),
    card(
      html(
        'div',
        { class: 'heading' },
        html('h2', {}, 'A new contest'),
        html('a', { href: '#/organise?series' }, 'A new series'),
      ),
      guardRoster(contestForm(games, create), visit),
    ),
    lists,
    players,
    card(
      html('h2', {}, 'The server’s key'),
      paragraph('It signs every receipt and export. Publish it before a contest, so that players can check theirs.'),
      copyable('Public key', key),
    ),
  );
}

/**
 * @param {import('../router.js').Visit} visit
 * @param {string} token
 */
async function newSeriesScreen(visit, token) {
  /** @param {object} draft */
  const create = async (draft) => {
    const { id } = await request('series', { json: draft, token, creates: 'series' });
    visit.guard(null);
    go(path`#/organise/${id}?series`);
  };
  const about = paragraph('Contests under one name, with one table over them. One code lets a player into them all.');
  const making = guardRoster(seriesForm(await allGames(visit.signal), create), visit);
  visit.show('A new series', manageHeading('A new series'), card(about, making));
}

/**
 * Has the screen ask before it is left with a roster in its form.
 * @param {HTMLElement} making
 * @param {import('../router.js').Visit} visit
 */
function guardRoster(making, { guard }) {
  const roster = /** @type {HTMLTextAreaElement} */ (making.querySelector('[name=roster]'));
  const ask = () => confirm('Leave this form?', 'The roster that you have put in is not kept.', 'Leave');
  roster.addEventListener('input', () => guard(roster.value.trim() ? ask : null));
  return making;
}

/** @param {boolean} replaced Whether this tab has a token that no longer works. */
function signIn(replaced) {
  const input = html('input', { name: 'token', type: 'password', required: true, autocomplete: 'off' });
  const help =
    'It is PLAYPROOF_ADMIN_TOKEN, or the file admin-token in the server’s data folder. This tab alone keeps it.';
  const signing = form([field('Organiser’s token', input, help)], 'Sign in', async () => {
    const token = input.value.trim();
    await request('organiser', { token });
    setOrganiserToken(token);
    refresh();
  });
  return html(
    'div',
    { class: 'narrow' },
    html('h1', {}, 'Organise'),
    replaced && warning('The server no longer takes this tab’s token. Sign in with the new one.'),
    card(signing),
  );
}
