// The bill at the end of a game.

import { counted, html, number, signed } from '../../lib/kit.js';
import { MOVE_COST, PLANKS, readBooks } from './books.js';

/** @import { Results, Transcript } from '../../lib/types.js' */
/** @import { Plank } from './books.js' */

/** @type {(name: string, cells: (string | number)[]) => HTMLElement} */
const row = (name, cells) =>
  html('tr', {}, html('th', { scope: 'row' }, name), ...cells.map((cell) => html('td', {}, cell)));

/**
 * @param {Transcript} transcript
 * @returns {Results}
 */
export function results({ mode, steps, position, score }) {
  const { open, central, made, moves, value, total } = readBooks(position, mode);
  /** @type {Plank[]} */
  const completed = steps.flatMap(({ events }) =>
    events.filter(({ type }) => type === 'completed').map((it) => it.plank),
  );
  const planks = [...completed, ...open];
  const rows = planks.map((plank, index) =>
    row(`${index + 1}${index < completed.length ? '' : ' open'}`, [
      plank.pieces,
      plank.rotting || '–',
      plank.bonus > 0 ? `+${25 * plank.bonus}%` : '–',
      plank.turned ? '×2' : '–',
      number(plank.value),
    ]),
  );
  // A typed position may begin with planks already banked.
  const earlier = planks.reduce((rest, plank) => rest - plank.value, value);
  if (earlier > 0) rows.unshift(row('Earlier', ['–', '–', '–', '–', number(earlier)]));
  const heads = ['Plank', 'Pieces', 'Rot', 'Bonus', 'Bend', 'Value'].map((name) => html('th', { scope: 'col' }, name));
  const table = html('table', { class: 'bill' }, html('thead', {}, html('tr', {}, heads)), html('tbody', {}, rows));
  return {
    headline: made >= PLANKS ? `${made === PLANKS ? 'Ten' : 'Eleven'} planks made!` : 'Out of moves',
    lines: [
      ['Value of the planks', value],
      [`${counted(moves, 'move')} at ${MOVE_COST}`, signed(0 - moves * MOVE_COST)],
      ['Total', total],
      ['Central square', `${signed(central.percent)}%`],
      [total < 0 ? 'Score, never below 0' : 'Score, a tenth of that', score],
    ],
    more: rows.length > 0 ? table : undefined,
  };
}
