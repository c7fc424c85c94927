// The organiser's view of one contest: mending it, closing it, and its results with their flags.

import { button, fill, html } from '../../lib/dom.js';
import { number, titled } from '../../lib/text.js';
import { ask, path } from '../api.js';
import { askForm } from '../parts/dialogs.js';
import { action, copyable, field, select } from '../parts/forms.js';
import { listing, named, nothing } from '../parts/lists.js';
import { linkTo, refresh } from '../router.js';
import { stateBadge, terms } from './contest.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Contest, Flag, Result } from '../shapes.js' */

const PAGE = 50;

/**
 * @param {import('../router.js').Visit} visit
 * @param {string} token
 */
export async function mendScreen({ id, query, show, signal }, token) {
  /** @type {Contest} */
  const contest = await ask(path`contests/${id}`, { signal });
  const closing = [
    html(
      'p',
      {},
      'No more results are taken, unfinished attempts end, and all games become public. It cannot be opened again.',
    ),
  ];
  const close = () =>
    mend('Close this contest?', closing, 'Close it', () => ask(path`contests/${id}/close`, { method: 'POST', token }));
  const summary = html(
    'section',
    { class: 'card' },
    html(
      'p',
      { class: 'badges' },
      html('span', { class: 'badge' }, `${contest.game}, ${contest.mode}`),
      html('span', { class: 'badge' }, titled(contest.kind)),
      stateBadge(contest),
    ),
    terms(contest),
    contest.warnings?.map((warning) => html('p', { class: 'muted' }, `Note: ${warning}.`)),
    copyable('Link for players', linkTo(path`#/contest/${id}`)),
    html(
      'p',
      { class: 'actions' },
      button('Edit', () => edit(contest, token)),
      contest.state !== 'closed' && button('Close now', close),
      html('a', { class: 'button', href: path`#/contest/${id}` }, 'Leaderboard'),
    ),
  );
  const heading = html(
    'div',
    { class: 'heading' },
    html('h1', {}, named(contest.name)),
    html('a', { href: '#/organise' }, 'All contests'),
  );
  show(contest.name, heading, summary, await results(contest, query.has('flagged'), token, signal));
}

/**
 * Asks, makes a change, and shows it.
 * @type {typeof askForm}
 */
async function mend(title, content, label, work) {
  const done = await askForm(title, content, label, work);
  if (done) refresh();
  return done;
}

/** @param {boolean} required */
function reasonField(required) {
  return field('Reason', html('input', { name: 'reason', required }), 'It goes into the export, for all to read.');
}

/**
 * @param {Contest} contest
 * @param {string} token
 */
function edit(contest, token) {
  const time = contest.closes ? new Date(contest.closes) : null;
  const before = time ? new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : '';
  const content = [
    field('Name', html('input', { name: 'name', required: true, value: contest.name })),
    contest.state !== 'closed' &&
      field('Closes', html('input', { name: 'closes', type: 'datetime-local', value: before }), 'Empty is never.'),
    reasonField(false),
  ];
  return mend('Edit the contest', content, 'Save', ({ name, closes = before, reason }) => {
    const json = {
      ...(name !== contest.name && { name }),
      ...(closes !== before && { closes: closes ? new Date(closes).toISOString() : null }),
    };
    return (
      Object.keys(json).length > 0 &&
      ask(path`contests/${contest.id}`, { method: 'PATCH', json: { ...json, ...(reason && { reason }) }, token })
    );
  });
}

/**
 * @param {Contest} contest
 * @param {boolean} flagged
 * @param {string} token
 * @param {AbortSignal} signal
 */
async function results({ id }, flagged, token, signal) {
  const element = html('section', { class: 'card' });
  const other = html(
    'a',
    { href: path`#/organise/${id}` + (flagged ? '' : '?flagged') },
    flagged ? 'Show all' : 'Show only flagged',
  );
  /** @type {Result[]} */
  const all = [];
  const more = async () => {
    /** @type {Result[]} */
    const page = await ask(
      path`contests/${id}/results?limit=${PAGE}&flagged=${String(flagged)}&after=${all.at(-1)?.result ?? 0}`,
      { token, signal },
    );
    all.push(...page);
    const rows = all.map((result) => ({ cells: row(id, result, token) }));
    fill(
      element,
      html('div', { class: 'heading' }, html('h2', {}, flagged ? 'Flagged results' : 'Results'), other),
      rows.length > 0 ? listing('Results', ['>No.', 'Player', '>Score', 'Mend'], rows) : nothing('There are none.'),
      page.length === PAGE && html('p', { class: 'actions' }, action('Show more', more)),
    );
  };
  await more();
  return element;
}

/** @param {Flag} flag */
function flagText({ type, of, accuracy }) {
  if (type === 'solver') return `Follows the solver: accuracy ${accuracy}%`;
  return type === 'copy' ? `Same moves as result ${of}` : titled(type);
}

/**
 * @param {string} contest
 * @param {Result} result
 * @param {string} token
 * @returns {Child[]}
 */
function row(contest, { result, player, player_id: playerId, score, finished, struck, flags = [], replay }, token) {
  const [verb, label] = struck ? ['restore', 'Restore'] : ['strike', 'Strike out'];
  const toggle = () =>
    mend(`${label} result ${result}`, [reasonField(true)], label, (json) =>
      ask(path`contests/${contest}/results/${result}/${verb}`, { json, token }),
    );
  const notes = [
    ...flags.map((flag) => html('span', { class: 'badge bad' }, `⚑ ${flagText(flag)}`)),
    struck && html('span', { class: 'badge' }, 'Struck out'),
    !finished && html('span', { class: 'badge' }, 'Unfinished'),
  ];
  const ways = [
    button(label, toggle),
    action('Player', () => mendPlayer(playerId, token)),
    replay && html('a', { class: 'button', href: `#/watch/${replay}` }, 'Watch'),
  ];
  return [
    result,
    [named(player), html('span', { class: 'badges' }, notes)],
    number(score),
    html('span', { class: 'actions' }, ways),
  ];
}

/**
 * @param {string} id
 * @param {string} token
 */
async function mendPlayer(id, token) {
  /** @type {{name: string, blocked: boolean}} */
  const before = await ask(path`players?find=${id}`, { token });
  const content = [
    field('Name', html('input', { name: 'name', required: true, value: before.name })),
    field(
      'May play',
      select(
        { name: 'blocked' },
        [
          ['false', 'Yes'],
          ['true', 'No: blocked'],
        ],
        String(before.blocked),
      ),
    ),
    reasonField(false),
  ];
  await mend('Mend a player', content, 'Save', ({ name, blocked, reason }) => {
    const json = {
      ...(name !== before.name && { name }),
      ...(blocked !== String(before.blocked) && { blocked: !before.blocked }),
    };
    return (
      Object.keys(json).length > 0 &&
      ask(path`players/${id}`, { method: 'PATCH', json: { ...json, ...(reason && { reason }) }, token })
    );
  });
}
