// The contests: running, coming and closed.

import { fill, html } from '../../lib/dom.js';
import { number, titled } from '../../lib/text.js';
import { ask, path } from '../api.js';
import { allGames } from '../catalog.js';
import { action } from '../parts/forms.js';
import { listing, named, nothing, when } from '../parts/lists.js';
import { unsent } from '../parts/unsent.js';

/** @import { Contest } from '../shapes.js' */

const PAGE = 30;

const GROUPS = [
  { state: 'running', title: 'Running', time: 'Closes', none: 'No contest is running.' },
  { state: 'scheduled', title: 'Coming', time: 'Opens', none: '' },
  { state: 'closed', title: 'Closed', time: 'Closed', none: '' },
];

/** @param {import('../router.js').Visit} visit */
export async function contestsScreen({ show, signal }) {
  show('Contests', html('h1', {}, 'Contests'), unsent(), await contestLists('contest', signal));
}

/**
 * @param {string} screen The screen that each contest links to.
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement[]>}
 */
export async function contestLists(screen, signal) {
  const games = await allGames(signal);
  const lists = GROUPS.map(async ({ state, title, time, none }) => {
    const element = html('section', { class: 'card' });
    /** @type {Contest[]} */
    const contests = [];
    const more = async () => {
      const after = contests.at(-1)?.id;
      /** @type {Contest[]} */
      const page = await ask(path`contests?state=${state}&limit=${PAGE}` + (after ? path`&after=${after}` : ''), {
        signal,
      });
      contests.push(...page);
      const rows = contests.map((contest) => {
        const moment = state === 'scheduled' ? contest.opens : contest.closes;
        const game = games.find(({ id }) => id === contest.game)?.name(contest.mode) ?? contest.game;
        const link = html('a', { href: path`#/${screen}/${contest.id}` }, named(contest.name));
        return { cells: [link, game, titled(contest.kind), moment ? when(moment) : 'Never', number(contest.results)] };
      });
      fill(
        element,
        html('h2', {}, title),
        rows.length > 0 ? listing(title, ['Contest', 'Game', '~Kind', `~${time}`, '>Results'], rows) : nothing(none),
        page.length === PAGE && html('p', { class: 'actions' }, action('Show more', more)),
      );
    };
    await more();
    return contests.length > 0 || none ? [element] : [];
  });
  return (await Promise.all(lists)).flat();
}
