// One contest: its terms, the way in, the player's results and the leaderboard.

import { button, html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { isAnothers, player } from '../account.js';
import { ApiError, path, request } from '../api.js';
import { findGame } from '../catalog.js';
import { enter, lookAt } from '../entry.js';
import { outbox } from '../outbox.js';
import { codeButton, downloads, evidence, showHidden } from '../parts/access.js';
import { confirm, howToPlay } from '../parts/dialogs.js';
import { receiptButton } from '../parts/files.js';
import { action } from '../parts/forms.js';
import { buttonRow, card, linkButton, muted, paragraph, warning } from '../parts/layout.js';
import { contestLayout, leaderboard, ownStanding, resultNotes, watchLink } from '../parts/leaderboard.js';
import { listing, named, when } from '../parts/lists.js';
import { contestBadges, contestTitle, terms } from '../parts/terms.js';
import { unsent } from '../parts/unsent.js';
import { go, refresh } from '../router.js';
import { beginGame, hasMoves, savedGames } from '../saved.js';

/** @import { Player } from '../account.js' */
/** @import { Contest, Entry, Result } from '../answers.js' */

/** @typedef {{id: string, result: number | null}} Attempt */

const KINDS = {
  open: 'Everyone plays the same seed, as often as they like. Each finished game is sent, and your best counts.',
  sealed:
    'The server holds the seed and the clock: there is no undo, hint, pause or restart. An attempt counts once it is started.',
};

/** @param {import('../router.js').Visit} visit */
export async function contestScreen(visit) {
  const { id, show, signal } = visit;
  // A result that has just been taken belongs in the lists.
  outbox.addEventListener('change', () => document.querySelector('dialog[open]') || refresh(), { signal });
  const address = path`contests/${id}`;
  const { found, token, problem } = await lookAt(address, signal);
  if (!found) return showHidden(visit, 'contest', address, problem);
  /** @type {Contest} */
  const contest = found;
  // What only the organiser's token shows, the player has no part in.
  const me = token === player()?.token || !contest.private ? player() : null;
  const [game, own, attempts] = await Promise.all([
    findGame(contest.game, contest.rules, signal),
    me && ownStanding(id, me, signal),
    me && !problem && contest.kind === 'sealed' ? attemptsOf(id, me, signal) : [],
  ]);
  const title = contestTitle(contest, game);
  const playable = contest.state === 'running' && !contest.held && !problem;
  const words = html(
    'div',
    { class: 'words' },
    html('h1', {}, named(title)),
    contestBadges(contest, game),
    paragraph(KINDS[contest.kind]),
    terms(contest),
    contest.warnings?.map((note) => muted(`Note: ${note}.`)),
    problem && warning(problem),
    buttonRow(
      playable && (contest.kind === 'open' ? playButtons(contest) : attemptButton(contest, attempts, game.info.timed)),
      contest.state === 'scheduled' && contest.entrants !== null && !contest.entered && !problem && codeButton(address),
      contest.series && linkButton(contest.daily ? 'All-time table' : 'All rounds', path`#/series/${contest.series}`),
      button('How to Play', () => howToPlay(game)),
    ),
  );
  show(
    title,
    html('div', { class: 'title beside card' }, game.picture(), words),
    unsent(signal),
    own && own.results.length > 0 && ownResults(own.results, own.entry),
    await leaderboard(address, contestLayout(contest, token), own?.entry ?? null, { token, signal }),
    contest.state === 'closed' &&
      evidence(downloads(address, id, contest.private ? token : undefined, { closed: true })),
  );
}

/**
 * @param {string} contest
 * @param {Player} me
 * @param {AbortSignal} [signal]
 * @returns {Promise<Attempt[]>}
 */
function attemptsOf(contest, { token }, signal) {
  return request(path`contests/${contest}/attempts`, { token, signal });
}

/** @param {Contest} contest */
function playButtons({ id, name, game, rules, mode, seed = '', position, goal, hints }) {
  const own = savedGames().filter(({ contest }) => contest?.id === id && !isAnothers(contest));
  const unfinished = own.find((saved) => !saved.over && hasMoves(saved));
  const play = async () => {
    const me = await enter(id);
    if (me) go(beginGame({ game, rules, mode, seed, position, contest: { id, name, player: me.id, goal, hints } }));
  };
  return [action('Play', play, { class: 'primary' }), unfinished && linkButton('Resume', `#/play/${unfinished.id}`)];
}

/**
 * @param {Contest} contest
 * @param {Attempt[]} attempts
 * @param {boolean} timed
 */
function attemptButton({ id, attempts: most = 1 }, attempts, timed) {
  const isLive = (/** @type {Attempt} */ attempt) => attempt.result === null;
  const live = attempts.find(isLive);
  if (live) return linkButton('Resume your attempt', path`#/attempt/${live.id}`, 'primary');
  if (attempts.length >= most) return html('span', { class: 'muted' }, 'You have no attempts left.');
  const start = async () => {
    const me = await enter(id);
    if (!me) return;
    // Another device may begin one at any moment, even while this one asks. That one is then resumed.
    let made = await attemptsOf(id, me);
    if (!made.some(isLive)) {
      if (made.length >= most) throw new ApiError(409, 'you have no attempts left');
      const clock = timed ? ' Its clock cannot be stopped, even if the connection fails.' : '';
      const consequence = `You have ${counted(most - made.length, 'attempt')} left. This one counts from now.${clock}`;
      if (!(await confirm('Start an attempt?', consequence, 'Start'))) return;
      made = await attemptsOf(id, me);
    }
    const creates = `attempt ${made.length + 1}`;
    const attempt =
      made.find(isLive) ?? (await request(path`contests/${id}/attempts`, { method: 'POST', token: me.token, creates }));
    go(path`#/attempt/${attempt.id}`);
  };
  return action('Start an attempt', start, { class: 'primary' });
}

/**
 * @param {Result[]} results
 * @param {Entry | null} entry
 */
function ownResults(results, entry) {
  const rows = results.toReversed().map((result) => ({
    cells: [
      [number(result.score), resultNotes(result)],
      when(result.at),
      html('span', { class: 'actions' }, result.receipt && receiptButton(result.receipt), watchLink(result)),
    ],
  }));
  const heading = html('h2', {}, 'Your results ', entry && html('small', {}, `rank ${number(entry.rank)}`));
  return card(heading, listing('Your results', ['Score', 'When', 'Proof'], rows));
}
