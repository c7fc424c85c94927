// What lies on the sewing table: the tapes that name the lines, and the tools beside the mat.

import { CELL, cellAt, set, svg } from '../../lib/kit.js';
import { paletteOf } from './cloth.js';
import { SIDE } from './inputs.js';

/** The width of a tape, in the board's units. */
export const TAPE = 28;

/** @returns {SVGElement} Measuring tapes along the top and the left of the board. */
export function tapes() {
  const [length, near] = [SIDE * CELL + 2 * TAPE - 8, 3 - TAPE];
  const ticks = Array.from({ length: SIDE * 10 + 1 }, (_, tick) => {
    const size = [16, 6, 6, 6, 0, 0, 0, 6, 6, 6][tick % 10];
    return `M${tick * 10} -3v-${size}M-3 ${tick * 10}h-${size}`;
  });
  const names = Array.from({ length: SIDE }, (_, index) => {
    const [column, row] = cellAt(index, index);
    const [along, middle] = [(index + 0.5) * CELL, -TAPE / 2];
    return [svg('text', { x: along, y: middle - 2 }, column), svg('text', { x: middle, y: along }, row)];
  });
  return svg(
    'g',
    { class: 'tape', 'aria-hidden': 'true' },
    svg('rect', { x: near, y: near, width: length, height: TAPE - 6, rx: 3 }),
    svg('rect', { x: near, y: near, width: TAPE - 6, height: length, rx: 3 }),
    svg('path', { d: ticks.join('') }),
    names.flat(),
  );
}

/** @type {(d: string, fill: string, stroke?: string, width?: number) => SVGElement} */
const part = (d, fill, stroke = 'none', width = 1) => svg('path', { d, fill, stroke, 'stroke-width': width });

/** @type {(x: number, y: number, degrees: number, parts: SVGElement[]) => SVGElement} */
const lay = (x, y, degrees, parts) => svg('g', { transform: `translate(${x} ${y}) rotate(${degrees})` }, parts);

/** @param {string} colour */
function spool(colour) {
  return [
    part('M-17-24h40v60h-40z', '#0000002e'),
    svg('rect', { class: `dye cloth-${colour}`, x: -16, y: -24, width: 32, height: 48 }),
    part(`M-16-22${'l32 2m-32 2'.repeat(11)}`, 'none', '#00000038'),
    part('M-10-24h6v48h-6z', '#ffffff40'),
    part('M9-24h7v48h-7z', '#00000026'),
    part('M-21-31h42l-4 8h-34zM-21 31h42l-4-8h-34z', '#f0d5a4', '#7a5527', 1.2),
  ];
}

/** @param {string} head */
function pin(head) {
  return [part('M0 0v40', 'none', '#eef1f5', 2), svg('circle', { r: 4.5, fill: head, stroke: '#00000059' })];
}

function scissors() {
  const half = (/** @type {number} */ side) =>
    svg(
      'g',
      { transform: `scale(${side} 1) rotate(5)` },
      part('M-2-125q14 50 11 130l-14 8z', side > 0 ? '#eef1f5' : '#c3cad3', '#565e69', 1.2),
      part('M0 8q-5 16-9 30c-24 4-22 48-2 46s16-32 2-46', 'none', '#23202a', 7),
    );
  return [half(-1), half(1), svg('circle', { r: 4.5, fill: '#e3ae3d', stroke: '#6b4410' })];
}

function pincushion() {
  return [
    svg('circle', { r: 29, cx: 3, cy: 4, fill: '#0000002e' }),
    svg('circle', { r: 29, fill: '#c8382f', stroke: '#7d1c17', 'stroke-width': 1.5 }),
    part('M0-29q9 29 0 58M-25-14q27 6 50 28M-25 14q21-22 50-28', 'none', '#8f211b', 1.5),
    part('M0-12 3-4l9-1-7 6 4 9-9-5-8 5 3-9-7-6 9 1z', '#4c8a45'),
    lay(-24, -34, -25, pin('#ffe45c')),
    lay(20, -40, 18, pin('#fffaf0')),
  ];
}

/** @returns {SVGElement[]} For the left of the mat, and for the right. */
export function notions() {
  const left = [
    lay(38, 60, -12, spool('B')),
    lay(40, 140, 14, spool('C')),
    lay(36, 222, -5, spool('A')),
    svg('path', { class: 'thread', d: 'M50 240c30 50-50 60-30 110s50 30 36 4-50 30-22 76' }),
    lay(34, 426, -8, [part('M0 0q4 6 0 70q-4-64 0-70z', '#eef1f5', '#565e69', 0.8)]),
  ];
  const right = [
    lay(40, 80, 0, pincushion()),
    lay(40, 305, 3, scissors()),
    lay(24, 440, -28, pin('#5c9dff')),
    lay(58, 452, 20, pin('#ff8ad1')),
  ];
  return Object.entries({ left, right }).map(([side, parts]) =>
    svg('svg', { class: `notions ${side}`, viewBox: '0 0 80 520', 'aria-hidden': 'true' }, parts),
  );
}

/**
 * @param {SVGElement} panels Five wide and three high.
 * @returns {SVGElement} Those panels on the mat, between the thread and the scissors.
 */
export function stillLife(panels) {
  return svg(
    'svg',
    { viewBox: '0 0 500 250', 'stroke-linecap': 'round', style: paletteOf('') },
    svg('rect', { class: 'mat', x: 76, y: 17, width: 348, height: 216, rx: 9 }),
    set(panels, { x: 82, y: 22, width: 336, height: 206 }),
    lay(37, 52, -12, spool('B')),
    lay(38, 125, 10, spool('C')),
    lay(36, 198, -6, spool('A')),
    lay(461, 146, 0, scissors()),
  );
}
