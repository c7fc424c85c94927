// The organiser's view of one contest: its entries, changing, closing or deleting it, and its results with their flags.

import { button, fill, html } from '../../lib/dom.js';
import { number, titled } from '../../lib/text.js';
import { path, request } from '../api.js';
import { findGame } from '../catalog.js';
import { amend, blockedPlayers, checkOrganiser } from '../organiser.js';
import { downloads } from '../parts/access.js';
import { askForm } from '../parts/dialogs.js';
import { entriesCard, sheetScreen } from '../parts/entries.js';
import { action, copyable, field, localTime } from '../parts/forms.js';
import { badge, buttonRow, card, linkButton, muted, paragraph } from '../parts/layout.js';
import { listResults, resultNotes, watchLink } from '../parts/leaderboard.js';
import { listing, named, when } from '../parts/lists.js';
import { editPlayer, reasonField } from '../parts/players.js';
import { contestBadges, contestTitle, terms } from '../parts/terms.js';
import { go, linkTo, refresh } from '../router.js';

/** @import { Account, Contest, Flag, Result } from '../answers.js' */

const PAGE = 50;

/**
 * @param {import('../router.js').Visit} visit
 * @param {string} token
 */
export async function manageScreen(visit, token) {
  const { id, query, show, signal } = visit;
  const [address, home, link] = [path`contests/${id}`, path`#/organise/${id}`, linkTo(path`#/contest/${id}`)];
  /** @type {Contest} */
  const contest = await request(address, { token, signal });
  const game = await findGame(contest.game, contest.rules, signal);
  const title = contestTitle(contest, game);
  if (query.has('sheet')) return sheetScreen(visit, address, { title, link, back: home, token });

  const resuming = 'If it was closed after the backup was taken, its secret is out: close it instead.';
  const resume = async () => {
    await request(`${address}/resume`, { method: 'POST', token });
    refresh();
  };
  const exports = {
    closed: contest.state === 'closed',
    running: contest.state === 'running' && contest.kind === 'open',
  };
  const summary = card(
    contestBadges(contest, game),
    terms(contest),
    contest.warnings?.map((note) => muted(`Note: ${note}.`)),
    copyable('Link for players', link),
    copyable('Public key', contest.public_key),
    buttonRow(
      button('Edit', () => edit(contest, token)),
      contest.held &&
        button('Resume', () => askForm('Resume this contest?', [paragraph(resuming)], 'Resume it', resume)),
      contest.state !== 'closed' && closeButton('contest', address, token),
      contest.results === 0 && !contest.series && deleteButton('contest', address, token),
      contest.series && linkButton('Its series', path`#/organise/${contest.series}?series`),
      linkButton('Leaderboard', path`#/contest/${id}`),
    ),
    downloads(address, id, token, exports),
  );
  const [entries, list] = await Promise.all([
    contest.entrants !== null && !contest.series && entriesCard(address, contest, `${home}?sheet`, { token, signal }),
    results(id, query.has('flagged'), token, signal),
  ]);
  show(title, manageHeading(title), summary, entries, list);
}

/** @param {string} title */
export function manageHeading(title) {
  return html(
    'div',
    { class: 'heading' },
    html('h1', {}, named(title)),
    html('a', { href: '#/organise' }, 'All contests'),
  );
}

/**
 * @param {'contest' | 'series'} noun
 * @param {string} address
 * @param {string} token
 */
export function closeButton(noun, address, token) {
  const consequence =
    'No more results are taken, unfinished attempts end, and whoever can see it can watch every game. It cannot be opened again.';
  const close = async () => {
    await request(`${address}/close`, { method: 'POST', token });
    refresh();
  };
  return button('Close now', () => askForm(`Close this ${noun}?`, [paragraph(consequence)], 'Close it', close));
}

/**
 * @param {'contest' | 'series'} noun
 * @param {string} address
 * @param {string} token
 */
export function deleteButton(noun, address, token) {
  const consequence = 'Its link and any codes stop working. This cannot be undone.';
  const remove = async () => {
    await request(address, { method: 'DELETE', token });
    go('#/organise');
  };
  return button('Delete', () => askForm(`Delete this ${noun}?`, [paragraph(consequence)], 'Delete it', remove));
}

/**
 * @param {Contest} contest
 * @param {string} token
 */
function edit(contest, token) {
  const [opening, closing] = [localTime(contest.opens), localTime(contest.closes)];
  const content = [
    field('Name', html('input', { name: 'name', required: true, value: contest.name })),
    contest.state === 'scheduled' &&
      field('Opens', html('input', { name: 'opens', type: 'datetime-local', required: true, value: opening })),
    contest.state !== 'closed' &&
      field('Closes', html('input', { name: 'closes', type: 'datetime-local', value: closing }), 'Empty is never.'),
    reasonField(false),
  ];
  return askForm('Edit the contest', content, 'Save', async ({ name, opens = opening, closes = closing, reason }) => {
    const changes = {
      ...(name !== contest.name && { name }),
      ...(opens !== opening && { opens: new Date(opens).toISOString() }),
      ...(closes !== closing && { closes: closes ? new Date(closes).toISOString() : null }),
    };
    if (await amend(path`contests/${contest.id}`, changes, reason, token)) refresh();
  });
}

/**
 * @param {string} contest
 * @param {boolean} flagged
 * @param {string} token
 * @param {AbortSignal} signal
 */
async function results(contest, flagged, token, signal) {
  const element = card();
  const other = html(
    'a',
    { href: path`#/organise/${contest}` + (flagged ? '' : '?flagged') },
    flagged ? 'Show all' : 'Show only flagged',
  );
  /** @type {Map<string, Account>} The players who are blocked, or have been changed here. */
  const accounts = new Map((await blockedPlayers(token, signal)).map((it) => [it.id, it]));
  /** @type {Result[]} */
  const all = [];
  let hasMore = false;

  /** @param {number} [focused] The result whose row has been changed. The list keeps its place. */
  const draw = (focused) => {
    const rows = all.map((result) => ({ cells: row(result, accounts.get(result.player_id), toggle, change) }));
    fill(
      element,
      html('div', { class: 'heading' }, html('h2', {}, flagged ? 'Flagged results' : 'Results'), other),
      rows.length > 0 ? listing('Results', ['>No.', 'Player', '>Score', 'Actions'], rows) : muted('There are none.'),
      hasMore && buttonRow(action('Show more', more)),
    );
    const line = element.querySelectorAll('tbody tr')[all.findIndex(({ result }) => result === focused)];
    line?.querySelector('button')?.focus({ preventScroll: true });
  };
  const more = async () => {
    if (all.length > 0 && !(await checkOrganiser(token, signal))) return refresh();
    const page = await listResults(contest, `flagged=${String(flagged)}`, PAGE, { token, signal }, all.at(-1)?.result);
    all.push(...page);
    hasMore = page.length === PAGE;
    draw();
  };
  /** @param {Result} result */
  const toggle = async (result) => {
    const [verb, label] = result.struck ? ['restore', 'Restore'] : ['strike', 'Strike out'];
    const done = await askForm(`${label} result ${result.result}`, [reasonField(true)], label, async (json) => {
      const address = path`contests/${contest}/results/${result.result}/${verb}`;
      all[all.indexOf(result)] = await request(address, { json, token });
    });
    if (done) draw(result.result);
  };
  /** @param {Result} result */
  const change = async (result) => {
    const account = await editPlayer(result.player_id, token);
    if (!account) return;
    accounts.set(account.id, account);
    draw(result.result);
  };
  await more();
  return element;
}

/** @param {Flag} flag */
function flagText({ type, of, accuracy, matched }) {
  if (matched !== undefined) return `Matches the solver’s ${number(matched)}`;
  if (type === 'solver') return `Follows the solver: accuracy ${accuracy}%`;
  return type === 'copy' ? `Same moves as result ${of}` : titled(type);
}

/**
 * @param {Result} result
 * @param {Account | undefined} account
 * @param {(result: Result) => unknown} toggle
 * @param {(result: Result) => unknown} change
 * @returns {import('../../lib/dom.js').Child[]}
 */
function row(result, account, toggle, change) {
  const badges = [
    ...(result.flags ?? []).map((flag) => badge(`⚑ ${flagText(flag)}`, 'bad')),
    account?.blocked && badge('Blocked', 'bad'),
  ];
  const ways = [
    button(result.struck ? 'Restore' : 'Strike out', () => toggle(result)),
    action('Player', () => change(result)),
    watchLink(result),
  ];
  return [
    result.result,
    [
      named(account?.name ?? result.player),
      html('small', {}, when(result.at)),
      resultNotes(result),
      html('span', { class: 'badges' }, badges),
    ],
    number(result.score),
    html('span', { class: 'actions' }, ways),
  ];
}
