// The games, each with today's contest and the player's best score.

import { html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { request, path } from '../api.js';
import { allGames } from '../catalog.js';
import { linkButton, paragraph } from '../parts/layout.js';
import { bestScores, hasMoves, savedGames } from '../saved.js';

/** @import { Game } from '../catalog.js' */
/** @import { Contest } from '../answers.js' */

/** @param {import('../router.js').Visit} visit */
export async function homeScreen({ show, signal }) {
  /** @type {[Game[], Contest[]]} */
  const [games, contests] = await Promise.all([
    allGames(signal),
    request('contests?state=running&limit=1000', { signal }),
  ]);
  const last = savedGames().find(hasMoves);
  const unfinished = last && !last.over && games.find((game) => game.id === last.game);
  show(
    '',
    html(
      'div',
      { class: 'hero' },
      html('h1', {}, 'Play it. Prove it.'),
      paragraph(
        'Every game leaves a replay that anyone can check. Ask for a hint, see what the solver makes of your seed, or enter today’s contest.',
      ),
      unfinished && linkButton(`Go on with ${unfinished.title}`, `#/play/${last.id}`),
    ),
    html(
      'ul',
      { class: 'games' },
      games.map((game) =>
        gameCard(
          game,
          contests.find((contest) => contest.daily && contest.game === game.id),
        ),
      ),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Contest | undefined} daily
 */
function gameCard(game, daily) {
  const bests = bestScores(game.id);
  const [best] = game.modes
    .flatMap((mode) => (bests[mode] === undefined ? [] : [{ mode, score: bests[mode] }]))
    .toSorted((a, b) => b.score - a.score);
  const modes = game.modes.map((mode) =>
    html(
      'a',
      {
        class: 'chip',
        href: path`#/game/${game.id}?mode=${mode}`,
        'aria-label': `${game.title}, ${game.modeName(mode)}`,
      },
      game.modeName(mode),
    ),
  );
  return html(
    'li',
    { class: 'card game' },
    html('a', { class: 'face', href: path`#/game/${game.id}` }, game.picture(), html('h2', {}, game.title)),
    paragraph(game.module.tagline),
    html('p', { class: 'chips' }, modes),
    html(
      'p',
      { class: 'foot' },
      best
        ? html(
            'span',
            {},
            'Your best: ',
            html('b', {}, number(best.score)),
            game.modes.length > 1 && ` (${game.modeName(best.mode)})`,
          )
        : html('span', { class: 'muted' }, 'No score yet'),
      daily &&
        html(
          'span',
          {},
          html(
            'a',
            { href: path`#/contest/${daily.id}` },
            'Today’s contest',
            daily.results > 0 && ` (${counted(daily.results, 'result')})`,
          ),
          daily.series && [' · ', html('a', { href: path`#/series/${daily.series}` }, 'All time')],
        ),
    ),
  );
}
