// One contest: its terms, the way in, the player's results and the leaderboard.

import { button, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { recall, remember } from '../../lib/memory.js';
import { counted, number, titled } from '../../lib/text.js';
import { needPlayer, player, setPlayer } from '../account.js';
import { Refusal, ask, path } from '../api.js';
import { findGame } from '../catalog.js';
import { askForm, confirm, howToPlay } from '../parts/dialogs.js';
import { receiptButton } from '../parts/files.js';
import { action, field } from '../parts/forms.js';
import { leaderboard, ownStanding } from '../parts/leaderboard.js';
import { listing, named, when } from '../parts/lists.js';
import { unsent } from '../parts/unsent.js';
import { go } from '../router.js';
import { beginGame, savedGames } from '../saved.js';

/** @import { Player } from '../account.js' */
/** @import { Contest, Entry, Result } from '../shapes.js' */

/** @typedef {{id: string, result: number | null}} Attempt */

const KINDS = {
  open: 'Everyone plays the same seed, as often as they like. Each finished game is sent, and your best counts.',
  sealed:
    'The server holds the seed and the clock: there is no undo, hint, pause or restart. An attempt counts once it is started.',
};

/** @param {import('../router.js').Visit} visit */
export async function contestScreen({ id, show, signal }) {
  /** @type {Contest} */
  const contest = await ask(path`contests/${id}`, { signal });
  const [game, own] = await Promise.all([findGame(contest.game, contest.rules, signal), ownPart(contest, signal)]);
  const words = html(
    'div',
    { class: 'words' },
    html('h1', {}, named(contest.name)),
    html(
      'p',
      { class: 'badges' },
      html('span', { class: 'badge' }, game.name(contest.mode)),
      html('span', { class: 'badge' }, titled(contest.kind)),
      stateBadge(contest),
    ),
    html('p', {}, KINDS[contest.kind]),
    terms(contest),
    html(
      'p',
      { class: 'actions' },
      wayIn(contest, own.attempts),
      button('How to Play', () => howToPlay(game)),
    ),
    own.problem && html('p', { class: 'problem' }, own.problem),
  );
  show(
    contest.name,
    html('div', { class: 'title beside card' }, game.picture(), words),
    unsent(),
    own.results.length > 0 && ownResults(own.results, own.entry),
    await leaderboard(contest, own.entry, signal),
    contest.state === 'closed' && evidence(contest),
  );
}

/**
 * @param {Contest} contest
 * @param {AbortSignal} signal
 * @returns {Promise<{results: Result[], entry: Entry | null, attempts: Attempt[], problem?: string}>}
 */
async function ownPart({ id, kind }, signal) {
  const me = player();
  const none = { results: [], entry: null, attempts: [] };
  if (!me) return none;
  try {
    const attempts = kind === 'sealed' ? await ask(path`contests/${id}/attempts`, { token: me.token, signal }) : [];
    return { ...(await ownStanding(id, me, signal)), attempts };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status !== 401) return { ...none, problem: error.message };
    setPlayer(null);
    return {
      ...none,
      problem: 'The server no longer knows your sign-in. Open a new sign-in link, or pick another name.',
    };
  }
}

/** @param {Contest} contest */
export function stateBadge({ state }) {
  return html(
    'span',
    { class: state === 'running' ? 'badge good' : 'badge' },
    state === 'scheduled' ? 'Not yet open' : titled(state),
  );
}

/** @param {Contest} contest */
export function terms({ state, opens, closes, attempts, ranking, entrants }) {
  /** @type {[string, import('../../lib/dom.js').Child][]} */
  const lines = [[state === 'closed' ? 'Closed' : 'Closes', closes ? when(closes) : 'Never']];
  if (state === 'scheduled') lines.unshift(['Opens', when(opens)]);
  if (attempts)
    lines.push([
      'Attempts',
      attempts === 1 ? 'One' : `${attempts}; ${ranking === 'sum' ? 'they are added up' : 'the best counts'}`,
    ]);
  if (entrants) lines.push(['Entry', 'With a code from the organiser']);
  return facts(lines);
}

/**
 * @param {Contest} contest
 * @param {Attempt[]} attempts
 */
function wayIn(contest, attempts) {
  const { id, name, game, rules, mode, seed = '', position } = contest;
  if (contest.state !== 'running') return null;
  if (contest.kind === 'open') {
    const unfinished = savedGames().find((saved) => saved.contest?.id === id && !saved.over && saved.inputs.length > 0);
    const play = async () =>
      (await entered(contest)) &&
      go(beginGame({ game, rules, mode, seed, ...(position && { position }), contest: { id, name } }));
    return [
      action('Play', play, { class: 'primary' }),
      unfinished && html('a', { class: 'button', href: `#/play/${unfinished.id}` }, 'Resume'),
    ];
  }
  const live = attempts.find((attempt) => attempt.result === null);
  if (live) return html('a', { class: 'button primary', href: path`#/attempt/${live.id}` }, 'Resume your attempt');
  const left = (contest.attempts ?? 1) - attempts.length;
  if (left <= 0) return html('span', { class: 'muted' }, 'You have no attempts left.');
  const start = async () => {
    const me = await entered(contest);
    if (
      !me ||
      !(await confirm(
        'Start an attempt?',
        `You have ${counted(left, 'attempt')} left. This one counts from now.`,
        'Start',
      ))
    )
      return;
    const attempt = await ask(path`contests/${id}/attempts`, { method: 'POST', token: me.token });
    go(path`#/attempt/${attempt.id}`);
  };
  return action('Start an attempt', start, { class: 'primary' });
}

/**
 * The player, once they have a name and have given any entry code.
 * @param {Contest} contest
 * @returns {Promise<Player | null>}
 */
async function entered({ id, entrants }) {
  const me = await needPlayer();
  if (!me || !entrants || recall(`entered.${me.id}.${id}`, false)) return me;
  const code = field(
    'Entry code',
    html('input', { name: 'code', autocomplete: 'off' }),
    'Leave it empty if you have given it on another device.',
  );
  const given = await askForm('Enter this contest', [code], 'Enter', async (values) => {
    if (!values.code?.trim()) return;
    await ask(path`contests/${id}/entries`, { json: values, token: me.token });
    remember(`entered.${me.id}.${id}`, true);
  });
  return given ? me : null;
}

/**
 * @param {Result[]} results
 * @param {Entry | null} entry
 */
function ownResults(results, entry) {
  const rows = results.toReversed().map(({ score, finished, struck, at, receipt, replay }) => ({
    cells: [
      [number(score), !finished && html('small', {}, ' unfinished'), struck && html('small', {}, ' struck out')],
      when(at),
      html(
        'span',
        { class: 'actions' },
        receipt && receiptButton(receipt),
        replay && html('a', { class: 'button', href: `#/watch/${replay}` }, 'Watch'),
      ),
    ],
  }));
  const heading = html('h2', {}, 'Your results ', entry && html('small', {}, `rank ${number(entry.rank)}`));
  return html('section', { class: 'card' }, heading, listing('Your results', ['Score', '~When', 'Proof'], rows));
}

/** @param {Contest} contest */
function evidence({ id }) {
  return html(
    'section',
    { class: 'card' },
    html('h2', {}, 'Check it yourself'),
    html(
      'p',
      {},
      'The export holds every game. With it, ',
      html('code', {}, 'playproof audit'),
      ' works out the ranking again, offline, and finds your receipt in it.',
    ),
    html(
      'p',
      { class: 'actions' },
      html(
        'a',
        { class: 'button', href: path`api/v1/contests/${id}/export`, download: `${id}.json` },
        'Download export',
      ),
      html(
        'a',
        { class: 'button', href: path`api/v1/contests/${id}/standings.csv`, download: `${id}.csv` },
        'Standings as CSV',
      ),
    ),
  );
}
