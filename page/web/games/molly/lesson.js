// How to play Molly.

import { arrow, lesson, sample } from '../../lib/kit.js';
import { drawPiece, piecesOf } from './pieces.js';
import { drawNails } from './rack.js';

/** @type {(rows: string, ...marks: SVGElement[]) => SVGSVGElement} */
export const board = (rows, ...marks) => sample(piecesOf(rows.split('/')), drawPiece, marks);

/** @returns {HTMLElement} */
export function howToPlay() {
  return lesson(
    [
      {
        picture: board('HDHU/ULUD', arrow('c1', 'b2', { both: true })),
        title: 'Make the grain flow',
        text: 'Switch two pieces diagonally. When the dark grain runs unbroken through four or more in a row, they lock as a plank. The tenth plank ends the game.',
      },
      {
        picture: drawNails(3),
        title: 'Four nails',
        text: 'Each move drives in a nail, and with the fourth the plank clears. Until then, lengthen it. A piece pays 100 and a move costs 100; your score is a tenth of the total.',
      },
      {
        picture: board('H+D*L~'),
        title: 'Bonus, varnish and rot',
        text: 'A bonus piece adds 25% to its plank. A varnished one pays, and stays for the next plank. A rotting one pays nothing.',
      },
      {
        picture: board('UHh/HDl'),
        title: 'The bend',
        text: 'It slides up and down the right edge, and carries the grain into a second row. A plank that goes round it pays double.',
      },
      {
        picture: board('UD#L'),
        title: 'The central square',
        text: 'Above Novice, it fills the hole after your first plank clears. A plank through it adds 5% a piece to your score, unless that plank goes round the bend. Switch the pieces left and right of it six times, and you lose 5% for each piece of your last plank.',
      },
    ],
    [
      ['Click, tap or drag', 'A piece, then a diagonal neighbour'],
      ['To slide', 'The bend, then the cell above or below'],
      ['Arrows, Enter', 'Move; select, and switch'],
    ],
  );
}
