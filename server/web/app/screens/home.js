// The games, each with today's contest and the player's best score.

import { html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { ask, path } from '../api.js';
import { allGames } from '../catalog.js';
import { bestScores, savedGames } from '../saved.js';

/** @import { Game } from '../catalog.js' */
/** @import { Contest } from '../shapes.js' */

/** @param {import('../router.js').Visit} visit */
export async function homeScreen({ show, signal }) {
  /** @type {[Game[], Contest[]]} */
  const [games, contests] = await Promise.all([allGames(signal), ask('contests?state=running&limit=1000', { signal })]);
  const [last] = savedGames();
  const unfinished = last && !last.over && last.inputs.length > 0 && games.find((game) => game.id === last.game);
  show(
    '',
    html(
      'div',
      { class: 'hero' },
      html('h1', {}, 'Play it. Prove it.'),
      html(
        'p',
        {},
        'Every game leaves a replay that anyone can check. Ask for a hint, see what the solver makes of your seed, or enter today’s contest.',
      ),
      unfinished && html('a', { class: 'button', href: `#/play/${last.id}` }, `Go on with ${unfinished.title}`),
    ),
    html(
      'ul',
      { class: 'games' },
      games.map((game) =>
        card(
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
function card(game, daily) {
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
    html('p', {}, game.module.tagline),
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
          'a',
          { href: path`#/contest/${daily.id}` },
          'Today’s contest',
          daily.results > 0 && ` (${counted(daily.results, 'result')})`,
        ),
    ),
  );
}
