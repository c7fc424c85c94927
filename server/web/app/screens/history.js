// The games that this browser keeps.

import { button, html } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { allGames } from '../catalog.js';
import { confirm } from '../parts/dialogs.js';
import { listing, named, nothing, when } from '../parts/lists.js';
import { unsent } from '../parts/unsent.js';
import { refresh } from '../router.js';
import { forgetGame, savedGames } from '../saved.js';

/** @param {import('../router.js').Visit} visit */
export async function historyScreen({ show, signal }) {
  const games = await allGames(signal);
  const played = savedGames().filter((saved) => saved.inputs.length > 0);
  const rows = played.map(({ id, game, mode = '', contest, score, over, updated, replay }) => {
    const forget = async () => {
      if (!(await confirm('Delete this game?', 'Its share link will still work.', 'Delete'))) return;
      forgetGame(id);
      refresh();
    };
    const name = games.find((it) => it.id === game)?.name(mode) ?? game;
    const ways = [
      html('a', { class: 'button', href: `#/play/${id}` }, over ? 'Results' : 'Resume'),
      html('a', { class: 'button', href: `#/watch/${replay}` }, 'Watch'),
      button('Delete', forget),
    ];
    return {
      cells: [
        [name, contest && html('small', {}, ' ', named(contest.name)), !over && html('small', {}, ' unfinished')],
        when(updated),
        number(score),
        html('span', { class: 'actions' }, ways),
      ],
    };
  });
  const list =
    rows.length > 0
      ? listing('Past games', ['Game', '~When', '>Score', 'Open'], rows)
      : nothing('The games that you play are listed here.');
  show(
    'My games',
    html('h1', {}, 'My games'),
    unsent(),
    html('section', { class: 'card' }, list),
    nothing('This browser keeps your last 200. Sealed attempts are with their contests.'),
  );
}
