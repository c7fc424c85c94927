// A leaderboard, and a player's place in it.

import { fill, html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { isRefusal, path, request } from '../api.js';
import { go } from '../router.js';
import { tell } from './dialogs.js';
import { action } from './forms.js';
import { buttonRow, card, linkButton, muted, paragraph } from './layout.js';
import { listing, named, when } from './lists.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Contest, Entry, Leaderboard, Result, Ties } from '../answers.js' */
/** @import { RequestOptions } from '../api.js' */

const PAGE = 25;

const RULES = {
  best: 'Each player’s best finished game counts.',
  sum: 'Finished games are added up, and more finished games rank above any score.',
};

const TIES = {
  earlier: 'Of equal scores, the one made first is ahead.',
  shared: 'Equal scores share a rank.',
};

/**
 * @typedef {object} Layout What one kind of leaderboard shows.
 * @property {string} rule How a score is made.
 * @property {Ties} ties
 * @property {(page: Leaderboard) => Child} [note]
 * @property {(entry: Entry) => Child} [aside] What stands under a name.
 * @property {(entry: Entry) => Child} [replay] The way to an entry's games.
 */

/**
 * @param {string} address Of a contest or a series.
 * @param {Layout} layout
 * @param {Entry | null} own The reader's entry, which is shown even if it is far down.
 * @param {RequestOptions} auth
 * @returns {Promise<HTMLElement>}
 */
export async function leaderboard(address, layout, own, auth) {
  const element = card();
  /** @type {(query: string) => Promise<Leaderboard>} */
  const fetchPage = (query) => request(`${address}/leaderboard?limit=${PAGE}${query}`, auth);
  /** @type {(shown: Leaderboard) => HTMLElement} */
  const draw = (shown) => {
    const { entries, previous, next, total } = shown;
    const higher = async () => {
      const page = await fetchPage(path`&before=${previous ?? ''}`);
      draw({ ...page, entries: [...page.entries, ...entries], next });
    };
    const lower = async () => {
      const page = await fetchPage(path`&after=${next ?? ''}`);
      draw({ ...page, entries: [...entries, ...page.entries], previous });
    };
    const apart = own && !entries.some((entry) => entry.player_id === own.player_id) ? own : null;
    const rows = apart ? [...entries, apart] : entries;
    return fill(
      element,
      html('h2', {}, 'Leaderboard ', html('small', {}, counted(total, 'player'))),
      muted(layout.rule, ' ', TIES[layout.ties]),
      layout.note?.(shown),
      previous && buttonRow(action('Show higher', higher)),
      rows.length > 0 ? table(layout, rows, own) : muted('Nobody has a result yet.'),
      next &&
        buttonRow(
          action('Show more', lower),
          apart && action('Around me', async () => draw(await fetchPage(path`&around=${apart.player_id}`))),
        ),
    );
  };
  return draw(await fetchPage(''));
}

/**
 * @param {Layout} layout
 * @param {Entry[]} entries
 * @param {Entry | null} own
 */
function table({ aside, replay }, entries, own) {
  const rows = entries.map((entry) => ({
    mine: entry.player_id === own?.player_id,
    cells: [
      number(entry.rank),
      [named(entry.player), entry.player_id === own?.player_id && ' (you)', aside && html('small', {}, aside(entry))],
      [
        number(entry.score),
        typeof entry.share === 'number' && html('small', {}, `${Math.max(Math.floor(100 * entry.share), 0)}% of best`),
      ],
      ...(replay ? [replay(entry)] : []),
    ],
  }));
  return listing('Leaderboard', ['>#', 'Player', '>Score', ...(replay ? ['>Replay'] : [])], rows);
}

/**
 * @param {Contest} contest
 * @param {string | undefined} token The reader's.
 * @returns {Layout}
 */
export function contestLayout({ id, state, ranking, ties, attempts, seeds }, token) {
  const summed = ranking === 'sum';
  /** @param {Entry} entry */
  const replay = (entry) => action(summed ? 'Games' : 'Watch', () => (summed ? listGames : watch)(id, entry, token));
  return {
    rule: RULES[ranking],
    ties,
    note: ({ best_known: best }) =>
      typeof best === 'number' &&
      paragraph(
        `The best known score is ${number(best)}.`,
        seeds === 'private' && ' Each leader’s share is of the best known on their own seed.',
      ),
    aside: ({ finished }) => (summed ? `${finished} of ${attempts} finished` : finished === 0 && 'unfinished'),
    ...(state === 'closed' && { replay }),
  };
}

/**
 * @param {string} contest
 * @param {Entry} entry
 * @param {string | undefined} token
 */
async function watch(contest, entry, token) {
  /** @type {Result[]} */
  const [result] = await request(path`contests/${contest}/results?after=${entry.result - 1}&limit=1`, { token });
  go(`#/watch/${result?.replay}`);
}

/**
 * Shows the games that a sum is made of.
 * @param {string} contest
 * @param {Entry} entry
 * @param {string | undefined} token
 */
async function listGames(contest, entry, token) {
  const results = await listResults(contest, path`player=${entry.player_id}`, 1000, { token });
  const rows = results.map((it) => ({ cells: [[number(it.score), resultNotes(it)], when(it.at), watchLink(it)] }));
  await tell(`The games of ${entry.player}`, [listing('Games', ['Score', 'When', '>Replay'], rows)], 'Close');
}

/**
 * The server ends a page early if its replays are large, so this asks until it has `count` or there are no more.
 * @param {string} contest
 * @param {string} filter
 * @param {number} count
 * @param {RequestOptions} [options]
 * @returns {Promise<Result[]>}
 */
export async function listResults(contest, filter, count, options, after = 0) {
  /** @type {Result[]} */
  const page = await request(path`contests/${contest}/results?limit=${count}&after=${after}&` + filter, options);
  const last = page.at(-1);
  if (!last || page.length === count) return page;
  return [...page, ...(await listResults(contest, filter, count - page.length, options, last.result))];
}

/** @param {Result} result */
export function watchLink({ replay }) {
  return replay && linkButton('Watch', `#/watch/${replay}`);
}

/**
 * @param {Pick<Result, 'finished' | 'struck' | 'reason'>} result
 * @returns {HTMLElement | false} Why it does not count in full.
 */
export function resultNotes({ finished, struck, reason }) {
  if (struck) return html('small', { class: 'problem' }, 'Struck out', reason && [': ', named(reason)]);
  return !finished && html('small', {}, 'Unfinished');
}

/**
 * @param {string} contest
 * @param {import('../account.js').Player} player
 * @param {AbortSignal} signal
 * @returns {Promise<{results: Result[], entry: Entry | null}>} A player's results, and their place.
 *   There are none for a token that the server does not know.
 */
export async function ownStanding(contest, player, signal) {
  const auth = { token: player.token, signal };
  /** @type {Result[]} */
  const results = await listResults(contest, path`player=${player.id}`, 1000, auth).catch((error) =>
    isRefusal(error) ? [] : Promise.reject(error),
  );
  const entry = results.length > 0 ? await ownEntry(path`contests/${contest}`, player.id, auth) : null;
  return { results, entry };
}

/**
 * @param {string} address Of a contest or a series.
 * @param {string} player An id.
 * @param {RequestOptions} auth
 * @returns {Promise<Entry | null>}
 */
export async function ownEntry(address, player, auth) {
  /** @type {Leaderboard} */
  const { entries } = await request(address + path`/leaderboard?players=${player}`, auth);
  return entries[0] ?? null;
}
