// How to play Gems.

import { arrow, lesson, outline, sample } from '../../lib/kit.js';
import { drawGem, gemsOf } from './stones.js';

/** @type {(rows: string, ...marks: SVGElement[]) => SVGElement} */
const board = (rows, ...marks) => sample(gemsOf(rows.split('/')), drawGem, marks);

/** @returns {HTMLElement} */
export function howToPlay() {
  return lesson(
    [
      {
        picture: board('GRB/RYR', arrow('b1', 'b2', { both: true })),
        title: 'Swap to line up three',
        text: 'Swap two neighbours so that three or more of a kind stand in a row or a column. Three pay 30, four pay 60, and five pay 100.',
      },
      {
        picture: board('OBPY/YGGG', outline(['b2', 'c2', 'd2'])),
        title: 'Set off cascades',
        text: 'Gems fall into the gaps, and each run that they make pays double. You have 20 moves to reach the target; a swap that lines up nothing goes back, and is free.',
      },
      {
        picture: board('RhBvGx'),
        title: 'Special mode: lines and bombs',
        text: 'A run of four leaves a gem that clears a row or a column, as its arrow shows. An L or a T leaves a bomb, which clears the cells around it. Match one to fire it, or swap two together. Each gem blasted pays 10.',
      },
      {
        picture: board('O*PY', arrow('b1', 'c1', { both: true })),
        title: 'Special mode: the colour gem',
        text: 'A run of five leaves a colour gem. Swap it with any gem to clear all of that colour, or with another colour gem to clear the board.',
      },
    ],
    [
      ['Click or tap', 'A gem, then its neighbour'],
      ['Drag or swipe', 'A gem toward its neighbour'],
      ['Arrows, Enter', 'Move; select, and swap'],
    ],
  );
}
