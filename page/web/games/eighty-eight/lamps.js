// The lamps under the board: the moves left of the three power-ups that last.

import { counted, fill, html, svg } from '../../lib/kit.js';
import { POWER_UPS, drawIcon, nameOf } from './pieces.js';

const LAMPS = /** @type {const} */ ([
  { field: 'fives', piece: '*F', most: 4 },
  { field: 'lock', piece: '*L', most: 3 },
  { field: 'stasis', piece: '*T', most: 3 },
]);

/**
 * @param {HTMLElement} list
 * @param {Record<'fives' | 'lock' | 'stasis', number>} left
 */
export function lightLamps(list, left) {
  const lamps = LAMPS.map(({ field, piece, most }) => {
    const moves = left[field];
    const pips = Array.from({ length: most }, (_, at) => html('i', { class: at < moves && 'on' }));
    return html(
      'li',
      { class: moves > 0 && 'lit', 'data-lamp': field, style: { '--glow': POWER_UPS[piece]?.glow ?? '' } },
      svg('svg', { viewBox: '-36 -36 72 72', 'aria-hidden': 'true' }, drawIcon(piece)),
      html('span', { class: 'name' }, nameOf(piece)),
      html('span', { class: 'pips' }, pips),
      html('span', { class: 'unseen' }, moves > 0 ? `: ${counted(moves, 'move')} left` : ': off'),
    );
  });
  fill(list, lamps);
}
