// A series in the player's words: its name, terms and rounds, and the list of all series.

import { fill, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { counted, number } from '../../lib/text.js';
import { MOST_ITEMS, PagedList, path, request, requestAll } from '../api.js';
import { action } from './forms.js';
import { badge, buttonRow, card, muted } from './layout.js';
import { listing, named, when } from './lists.js';
import { STATE_NAMES, contestTitle, entryTerm, stateBadge } from './terms.js';

/** @import { Contest, Series } from '../answers.js' */
/** @import { RequestOptions } from '../api.js' */
/** @import { Game } from '../catalog.js' */

const PAGE = 10;

export const TABLES = {
  best: 'Each player’s best round',
  sum: 'Their scores in all rounds, added up',
  points: 'Points for their rank in each round',
};

/**
 * @param {Series} series
 * @param {Game[]} games
 * @returns {string} Its name. The server names a game's dailies by its id.
 */
export function seriesTitle({ id, name, daily }, games) {
  const game = daily && games.find((it) => id === `daily-${it.id}`);
  return game ? `Daily ${game.title}` : name;
}

/** @param {Series} series */
export function seriesBadges({ state, private: hidden }) {
  return html('p', { class: 'badges' }, badge('Series'), hidden && badge('Private'), stateBadge(state));
}

/** @param {Series} series */
function schedule({ every, zone, rounds }) {
  return every ? `A round each ${every}, in ${zone}` : counted(rounds.length, 'round');
}

/** @param {Series} series */
export function seriesTerms(series) {
  const { table, points, grace, entrants, entered } = series;
  /** @type {[string, string][]} */
  const lines = [
    ['Rounds', schedule(series)],
    ['What counts', TABLES[table]],
  ];
  if (points) {
    const ladder = points.length > 10 ? [...points.slice(0, 5), '…', ...points.slice(-1)] : points;
    lines.push(['Points from first place', ladder.join(', ')]);
  }
  if (grace) lines.push(['Late results', `Up to ${counted(grace / 60, 'minute')}`]);
  if (entrants) lines.push(entryTerm(entered));
  return facts(lines);
}

/**
 * @param {Series} series
 * @param {Game[]} games
 * @param {string} screen The screen that each round links to.
 * @param {RequestOptions} auth
 * @returns {Promise<HTMLElement>} Listed rounds in their order, and those of a schedule from the latest back.
 */
export async function roundList({ id, every, rounds: ids }, games, screen, auth) {
  const element = card();
  /** @type {PagedList<Contest>} */
  const rounds = new PagedList(path`contests?series=${id}&`, every ? PAGE : MOST_ITEMS, auth);
  /** @type {() => Promise<HTMLElement>} */
  const more = async () => {
    const hasMore = (await rounds.readPage()) && rounds.items.length < ids.length;
    const inOrder = every ? rounds.items : rounds.items.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    const rows = inOrder.map((round) => {
      const game = games.find((it) => it.id === round.game);
      const link = html('a', { href: path`#/${screen}/${round.id}` }, named(contestTitle(round, game)));
      const about = html('small', {}, game?.name(round.mode) ?? round.game, ' · ', STATE_NAMES[round.state]);
      return { cells: [[link, about], when(round.opens), number(round.results)] };
    });
    return fill(
      element,
      html('h2', {}, 'Rounds'),
      rows.length > 0 ? listing('Rounds', ['Round', 'Opens', '>Results'], rows) : muted('There is none yet.'),
      hasMore && buttonRow(action('Show more', more)),
    );
  };
  return more();
}

/**
 * @param {Game[]} games
 * @param {(id: string) => string} addressOf The screen that a series links to.
 * @param {RequestOptions} auth
 * @returns {Promise<HTMLElement | false>} The organiser's own come before the dailies.
 */
export async function seriesList(games, addressOf, auth) {
  /** @type {Series[]} */
  const all = await requestAll('series?', auth);
  const rows = all
    .toSorted((one, other) => Number(one.daily) - Number(other.daily))
    .map((series) => {
      const link = html('a', { href: addressOf(series.id) }, named(seriesTitle(series, games)));
      const notes = series.daily ? ['All time'] : [schedule(series), STATE_NAMES[series.state]];
      const about = html('small', {}, [...notes, ...(series.private ? ['Private'] : [])].join(' · '));
      return { cells: [[link, about]] };
    });
  return rows.length > 0 && card(html('h2', {}, 'Series'), listing('Series', ['Name'], rows));
}

/**
 * @param {string} id
 * @param {{token: string | undefined, signal: AbortSignal}} auth
 * @returns {Promise<boolean>} Whether the series has an export yet.
 */
export async function hasClosedRound(id, auth) {
  return (await request(path`contests?series=${id}&state=closed&limit=1`, auth)).length > 0;
}
