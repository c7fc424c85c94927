// Halibut: slide colours and shapes, apart or together, to sew identical panels into patches.

import { facts, html, number, readPosition } from '../../lib/kit.js';
import { describe } from './inputs.js';
import { howToPlay, patch, swatches } from './lesson.js';
import { stillLife } from './notions.js';
import { HalibutView } from './view.js';

/**
 * @param {Record<string, number>} tallies
 * @param {string} kind `patches` or `combos`.
 * @param {string} heading
 * @param {string} noun What its size counts.
 * @returns {HTMLElement} How many there were of each size.
 */
function sizes(tallies, kind, heading, noun) {
  const counts = Object.entries(tallies)
    .filter(([name]) => name.startsWith(`${kind}_of_`))
    .map(([name, count]) => ({ size: Number(name.split('_').at(-1)), count }))
    .toSorted((one, other) => one.size - other.size);
  return html(
    'div',
    { class: kind },
    html('h3', {}, heading),
    counts.length > 0
      ? facts(counts.map(({ size, count }) => [`${size} ${noun}`, number(count)]))
      : html('p', { class: 'muted' }, 'None'),
  );
}

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'Halibut',
  keys: ['r'],
  tagline: 'Slide colours and shapes, apart or together, to sew patches.',
  styles: new URL('style.css', import.meta.url),
  modes: {
    easy: { name: 'Easy', about: 'Three colours, two shapes' },
    standard: { name: 'Standard', about: 'Three colours, three shapes' },
    hard: { name: 'Hard', about: 'Four colours, four shapes' },
  },
  picture: () => stillLife(swatches('C3B1B1A3C2/##A2B1C*A1/A1C2B1A3B2', [patch('b1 c1 c2 d2 c3')])),
  howToPlay,
  mount: (host) => new HalibutView(host),
  describe,
  results: ({ tallies, position }) => ({
    headline: Number(readPosition(position).fields.cleared) >= 100 ? 'All sewn up!' : 'Out of moves',
    lines: [
      ['Patches', tallies.patch_points ?? 0],
      ['Combos', tallies.combo_points ?? 0],
      ['Cascades', tallies.cascade_points ?? 0],
      ['Cost of the moves', 0 - (tallies.move_cost ?? 0)],
    ],
    more: html(
      'div',
      { class: 'made' },
      sizes(tallies, 'patches', 'Patches made', 'panels'),
      sizes(tallies, 'combos', 'Combos made', 'patches'),
      facts([['New panels', number(tallies.new_panels ?? 0)]]),
    ),
  }),
};
