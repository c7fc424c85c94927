// A contest's leaderboard.

import { fill, html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { ask, path } from '../api.js';
import { go } from '../router.js';
import { action } from './forms.js';
import { listing, named, nothing } from './lists.js';

/** @import { Contest, Entry, Leaderboard, Result } from '../shapes.js' */

const PAGE = 25;

/**
 * @param {Contest} contest
 * @param {Entry | null} own The reader's entry, which is shown even if it is far down.
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
export async function leaderboard(contest, own, signal) {
  const element = html('section', { class: 'card' });
  /** @type {Entry[]} */
  const entries = [];
  /** @param {string | null} after */
  const more = async (after) => {
    /** @type {Leaderboard} */
    const page = await ask(
      path`contests/${contest.id}/leaderboard?limit=${PAGE}` + (after ? path`&after=${after}` : ''),
      { signal },
    );
    entries.push(...page.entries);
    const shown = own && !entries.some((entry) => entry.player_id === own.player_id) ? [...entries, own] : entries;
    const best = page.best_known ?? null;
    fill(
      element,
      html('h2', {}, 'Leaderboard ', html('small', {}, counted(page.total, 'player'))),
      best !== null &&
        html(
          'p',
          {},
          `The best known score is ${number(best)}.`,
          contest.seeds === 'private' && ' Each leader’s share is of the best known on their own seed.',
        ),
      shown.length > 0 ? table(contest, shown, own) : nothing('Nobody has a result yet.'),
      page.next &&
        html(
          'p',
          { class: 'actions' },
          action('Show more', () => more(page.next)),
        ),
    );
  };
  await more(null);
  return element;
}

/**
 * @param {Contest} contest
 * @param {Entry[]} entries
 * @param {Entry | null} own
 */
function table(contest, entries, own) {
  const closed = contest.state === 'closed';
  const headings = ['>#', 'Player', '>Score', ...(closed ? ['>Game'] : [])];
  const rows = entries.map((entry) => ({
    mine: entry.player_id === own?.player_id,
    cells: [
      number(entry.rank),
      [
        named(entry.player),
        entry.player_id === own?.player_id && ' (you)',
        entry.finished === 0 && html('small', {}, ' unfinished'),
      ],
      [
        number(entry.score),
        typeof entry.share === 'number' &&
          html('small', { class: 'share' }, `${Math.max(Math.floor(100 * entry.share), 0)}% of best`),
      ],
      ...(closed ? [action('Watch', () => watch(contest, entry))] : []),
    ],
  }));
  return listing('Leaderboard', headings, rows);
}

/**
 * @param {Contest} contest
 * @param {Entry} entry
 */
async function watch(contest, entry) {
  /** @type {Result[]} */
  const [result] = await ask(path`contests/${contest.id}/results?after=${entry.result - 1}&limit=1`);
  go(`#/watch/${result?.replay}`);
}

/**
 * @param {string} contest
 * @param {import('../account.js').Player} player
 * @param {AbortSignal} signal
 * @returns {Promise<{results: Result[], entry: Entry | null}>} A player's results, and their place.
 */
export async function ownStanding(contest, player, signal) {
  const asking = { token: player.token, signal };
  /** @type {Result[]} */
  const results = await ask(path`contests/${contest}/results?player=${player.id}&limit=1000`, asking);
  const name = results.find((result) => !result.struck)?.player;
  /** @type {Leaderboard | null} */
  const page = name ? await ask(path`contests/${contest}/leaderboard?around=${name}&limit=1`, asking) : null;
  return { results, entry: page?.entries.find((entry) => entry.player_id === player.id) ?? null };
}
