// How to Play, and the game's picture.

import { html, lesson, outline, sample, set, svg } from '../../lib/kit.js';
import { line, painted } from './blocks.js';
import { drawRail } from './edges.js';
import { drawSwap } from './overlays.js';
import { POWER_UPS, drawPiece, piecesOf } from './pieces.js';

/** @type {(rows: string, marks?: SVGElement[]) => SVGSVGElement} */
const board = (rows, marks) => sample(rows.split('/').map(piecesOf), drawPiece, marks);

/** @type {(x: number, y: number, scale: number, parts: SVGElement[]) => SVGElement} */
const at = (x, y, scale, parts) => svg('g', { transform: `translate(${x} ${y}) scale(${scale})` }, parts);

/**
 * Two neon eights.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function sign(x, y, scale) {
  const eights = [
    { left: -23, ink: '#ff4fa3' },
    { left: 23, ink: '#4fe3ff' },
  ];
  return at(
    x,
    y,
    scale,
    eights.map(({ left, ink }) => {
      const [halo, tube] = painted('8', ink, `${ink}38`);
      const core = line(tube.getAttribute('d') ?? '', '#fff', 2.2);
      return at(left, 0, 1, [set(halo, { 'stroke-width': 14 }), set(tube, { 'stroke-width': 7 }), core]);
    }),
  );
}

/** @returns {SVGElement} */
export function picture() {
  const pieces = ['r3b1y4', 'g2*Wr4', 'b4y2g3'].flatMap((row, y) =>
    piecesOf(row).map((piece, x) => at(x * 100 - 100, y * 100 - 100, 1, drawPiece(piece))),
  );
  const rails = [
    at(0, -186, 1, drawRail('r1', 0, 292)),
    at(186, 0, 1, drawRail('b2', 1, 292)),
    at(0, 186, 1, drawRail('g3', 2, 292)),
    at(-186, 0, 1, drawRail('y4', 3, 292)),
  ];
  return svg('svg', { viewBox: '0 0 1000 500' }, sign(255, 250, 4.3), at(735, 250, 1, [...rails, ...pieces]));
}

/** @returns {SVGElement} */
function pushing() {
  const picture = board('g1g3r1/y2b1y3', [outline(['a1', 'b1'])]);
  picture.append(at(-40, 100, 1, drawRail('g4', 3, 196)));
  return set(picture, { viewBox: '-80 -8 388 216' });
}

/** @returns {HTMLElement} */
export function howToPlay() {
  const page = lesson(
    [
      {
        picture: board('r4b1g4/g2y3b2', drawSwap(['b1', 'c1'])),
        title: 'Make eight',
        text: 'Swap two neighbours to join equal numbers that add up to 8 or more: two 4s, three 3s, four 2s or eight 1s. Eight blocks of one colour clear too. You have five minutes.',
      },
      {
        picture: board('b3b3r1/g2b3y4', [outline(['a1', 'b1', 'b2'])]),
        title: 'Multiply',
        text: 'A set pays its blocks times their sum. Matching colours within it, several sets at once, and above all combos raise its multiplier.',
      },
      {
        picture: pushing(),
        title: 'Watch the edges',
        text: 'Clear 4s, and new blocks push in from the edge that bears a 4, in its colour. A colour set is refilled from the edge of that colour. The edges shuffle after every score.',
      },
      {
        picture: svg('svg', { viewBox: '0 0 300 200', 'aria-hidden': 'true' }, sign(150, 100, 2.7)),
        title: 'Fill the meter',
        text: 'Every number that you clear goes on the meter. At 30 and 50 a power-up appears. At 88 the clock stops and all points count 8 times, for as long as you keep the meter from draining, up to 30 seconds.',
      },
    ],
    [
      ['Mouse or touch', 'Pick a piece and then a neighbour, or drag it there'],
      ['Arrows, Enter', 'Move, and pick'],
      ['P', 'Pause'],
    ],
  );
  const powers = Object.entries(POWER_UPS).map(([piece, { name, does }]) =>
    html('li', {}, board(piece), html('p', {}, html('b', {}, name), `: ${does}.`)),
  );
  page.querySelector('ol')?.after(html('h3', {}, 'Power-ups'), html('ul', { class: 'powers' }, powers));
  return page;
}
