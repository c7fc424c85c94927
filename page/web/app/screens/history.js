// The games that this browser keeps, and the results that the server has of the player.

import { button, fill, html } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { isAnothers, player } from '../account.js';
import { PagedList, path } from '../api.js';
import { allGames } from '../catalog.js';
import { confirm } from '../parts/dialogs.js';
import { receiptButton } from '../parts/files.js';
import { action } from '../parts/forms.js';
import { buttonRow, card, linkButton, muted } from '../parts/layout.js';
import { resultNotes } from '../parts/leaderboard.js';
import { listing, named, when } from '../parts/lists.js';
import { contestTitle } from '../parts/terms.js';
import { unsent } from '../parts/unsent.js';
import { refresh } from '../router.js';
import { MOST_GAMES, forgetGame, hasMoves, savedGames } from '../saved.js';

const PAGE = 25;

/** @param {import('../router.js').Visit} visit */
export async function historyScreen({ show, signal }) {
  const games = await allGames(signal);
  const me = player();
  const played = savedGames().filter(hasMoves);
  const rows = played.map(({ id, game, mode = '', contest, borrowed, score, over, updated, replay }) => {
    const forget = async () => {
      if (!(await confirm('Delete this game?', 'Its share link will still work.', 'Delete'))) return;
      forgetGame(id);
      refresh();
    };
    const name = games.find((it) => it.id === game)?.name(mode) ?? game;
    const notes = [
      contest && named(contest.name),
      contest && isAnothers(contest) && 'Another player’s',
      borrowed && 'From a replay',
      !over && 'Unfinished',
    ];
    const ways = [
      linkButton(over ? 'Results' : 'Resume', `#/play/${id}`),
      linkButton('Watch', `#/watch/${replay}`),
      button('Delete', forget),
    ];
    return {
      cells: [
        [name, ...notes.map((note) => note && html('small', {}, note))],
        when(updated),
        number(score),
        html('span', { class: 'actions' }, ways),
      ],
    };
  });
  const list =
    rows.length > 0
      ? listing('Past games', ['Game', 'When', '>Score', 'Open'], rows)
      : muted('The games that you play are listed here.');
  show(
    'My games',
    html('h1', {}, 'My games'),
    unsent(signal),
    card(list),
    muted(`This browser keeps your last ${MOST_GAMES}, and every contest game that is unfinished or unsent.`),
    me && contestResults(me.token, games),
  );
}

/**
 * It is fetched on demand, since this screen must also work while the server is away.
 * @param {string} token
 * @param {import('../catalog.js').Game[]} games
 */
function contestResults(token, games) {
  const element = card();
  /** @type {PagedList<import('../answers.js').OwnResult>} */
  const results = new PagedList('me/results?', PAGE, { token });
  const more = async () => {
    const hasMore = await results.readPage();
    const rows = results.items.map((result) => {
      const game = games.find(({ id }) => id === result.game);
      const title = contestTitle({ name: result.name, daily: result.contest.startsWith('daily-') }, game);
      return {
        cells: [
          html('a', { href: path`#/contest/${result.contest}` }, named(title)),
          when(result.at),
          [number(result.score), resultNotes(result)],
          html('span', { class: 'actions' }, receiptButton(result.receipt)),
        ],
      };
    });
    draw(
      rows.length > 0
        ? listing('Contest results', ['Contest', 'When', '>Score', 'Proof'], rows)
        : muted('You have no result in a contest yet.'),
      hasMore && buttonRow(action('Show more', more)),
    );
  };
  /** @param {...import('../../lib/dom.js').Child} content */
  const draw = (...content) => fill(element, html('h2', {}, 'In contests'), ...content);
  return draw(muted('The server has your results from every device.'), buttonRow(action('Show my results', more)));
}
