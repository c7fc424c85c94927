// How to play halibut.

import { arrow, lesson, outline, sample, set } from '../../lib/kit.js';
import { paletteOf } from './cloth.js';
import { piecesOf } from './inputs.js';
import { drawPiece } from './panels.js';

/**
 * @param {string} rows As in a position.
 * @param {SVGElement[]} [marks]
 * @returns {SVGElement}
 */
export function swatches(rows, marks) {
  return set(sample(piecesOf(rows.split('/')), drawPiece, marks), { style: paletteOf('') });
}

/** @param {string} cells */
export const patch = (cells) => outline(cells.split(' '));

export function howToPlay() {
  return lesson(
    [
      {
        picture: swatches('B1B1C3/A2B1B1', [patch('a1 b1 b2 c2')]),
        title: 'Sew a patch',
        text: 'Four or more touching panels with the same colour and the same shape are a patch, and clear. The game lasts 100 panels.',
      },
      {
        picture: swatches('A1B2C3/A3B1C2', [arrow('a1', 'b1')]),
        title: 'Slide a layer',
        text: 'Drag a row or column as far as you like: its shapes, its colours, or both. It wraps round, and stays even if nothing matches. A move costs 1 point, and 1 more every ten moves.',
      },
      {
        picture: swatches('C3C3A2A2/C3C3A2A2', [patch('a1 b1 a2 b2'), patch('c1 d1 c2 d2')]),
        title: 'Think big',
        text: 'Four panels pay 8, eight pay 45, twelve pay 160. Two patches at once pay double, three pay four times, four six times. Cascades pay a quarter, and use up none of the 100.',
      },
      {
        picture: swatches('A3A3C*/C1A3B2', [patch('a1 b1 c1 b2')]),
        title: 'The Wild',
        text: 'It matches anything, even in several patches at once. It slides with the shapes.',
      },
      {
        picture: swatches('B1##B3/C2A1A3'),
        title: 'The Button',
        text: 'Good play earns it. It changes every panel of one shape or colour into another: pick the one to change into, then the one to be changed. Its row and column slide only whole.',
      },
    ],
    [
      ['Drag with the left button', 'Slide shapes, or what the switch says'],
      ['Right button; both buttons', 'Slide colours; slide both'],
      ['Touch', 'Set the switch, then drag'],
      ['F, V, R', 'Pick up or put down shapes, colours, both'],
      ['Arrows; Escape', 'Move, or slide what is held; cancel'],
      ['Double click or tap the Button', 'Left changes a shape, right a colour'],
      ['F or V on the Button', 'The same; Enter picks a panel'],
    ],
  );
}
