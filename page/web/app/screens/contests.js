// The contests, running, coming and closed; and the series.

import { fill, html } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { readerToken } from '../account.js';
import { MOST_ITEMS, PagedList, path } from '../api.js';
import { allGames } from '../catalog.js';
import { action } from '../parts/forms.js';
import { buttonRow, card, muted } from '../parts/layout.js';
import { listing, named, when } from '../parts/lists.js';
import { seriesList } from '../parts/series.js';
import { KIND_NAMES, contestTitle } from '../parts/terms.js';
import { unsent } from '../parts/unsent.js';

/** @import { Contest } from '../answers.js' */

const PAGE = 30;

const GROUPS = [
  { state: 'running', title: 'Running', time: 'Closes', none: 'No contest is running.' },
  { state: 'scheduled', title: 'Coming', time: 'Opens', none: '' },
  { state: 'closed', title: 'Closed', time: 'Closed', none: '' },
];

/** @param {import('../router.js').Visit} visit */
export async function contestsScreen({ show, signal }) {
  const { token } = await readerToken(signal);
  show('Contests', html('h1', {}, 'Contests'), unsent(signal), await contestLists('contest', token, signal));
}

/**
 * @param {string} screen The screen that each contest links to.
 * @param {string | undefined} token It adds the private contests that its holder may see.
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement[]>}
 */
export async function contestLists(screen, token, signal) {
  const games = await allGames(signal);
  const lists = GROUPS.map(async ({ state, title, time, none }) => {
    const element = card();
    // The server lists the latest first. Of those to come, the soonest matter most.
    const isComing = state === 'scheduled';
    /** @type {PagedList<Contest>} */
    const contests = new PagedList(path`contests?state=${state}&`, isComing ? MOST_ITEMS : PAGE, { token, signal });
    const more = async () => {
      const hasMore = await contests.readPage();
      const rows = (isComing ? contests.items.toReversed() : contests.items).map((contest) => {
        const moment = isComing ? contest.opens : contest.closes;
        const game = games.find(({ id }) => id === contest.game);
        const link = html('a', { href: path`#/${screen}/${contest.id}` }, named(contestTitle(contest, game)));
        const notes = [
          game?.name(contest.mode) ?? contest.game,
          KIND_NAMES[contest.kind],
          contest.private && 'Private',
        ];
        const about = html('small', {}, notes.filter(Boolean).join(' · '));
        return { cells: [[link, about], moment ? when(moment) : 'Never', number(contest.results)] };
      });
      fill(
        element,
        html('h2', {}, title),
        rows.length > 0 ? listing(title, ['Contest', time, '>Results'], rows) : muted(none),
        hasMore && buttonRow(action('Show more', more)),
      );
    };
    await more();
    return contests.items.length > 0 || none ? [element] : [];
  });
  /** @param {string} id */
  const addressOf = (id) => (screen === 'contest' ? path`#/series/${id}` : path`#/${screen}/${id}?series`);
  const [series, running, ...others] = await Promise.all([seriesList(games, addressOf, { token, signal }), ...lists]);
  return [...running, ...(series ? [series] : []), ...others.flat()];
}
