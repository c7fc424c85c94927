// The carpenter's tools.

import { svg } from '../../lib/kit.js';

/** @type {(d: string, fill: string) => SVGElement} */
const part = (d, fill) => svg('path', { d, fill });

/** A curl of planed wood, around the origin. */
export const SHAVING =
  'M-26 9c12 3 20-4 19-12s-9-7-8 1 8 12 15 10 10-9 8-14-7-4-6 2 7 11 13 9 8-7 6-11-5-2-4 2 4 7 9 7';

/** @returns {SVGGElement} A hammer whose face is at the origin. */
export function drawHammer() {
  return svg(
    'g',
    { class: 'hammer' },
    svg('path', { class: 'handle', d: 'M4-18l58-1.5q4 5 0 10L4-11z' }),
    svg('path', { d: 'M-6 0v-6l2-2-2-3v-9q1-11 13-16-3 8-1 16v9L4-8l2 2v6z' }),
  );
}

/** @returns {SVGSVGElement} A chisel, a pencil and some shavings, left lying on the bench. */
export function drawClutter() {
  const chisel = svg(
    'g',
    { transform: 'translate(24 46) rotate(-5)' },
    part('M2-3h214q9 9 0 19H2z', '#00000045'),
    part('M0-9h96l18 6h10v6h-10L96 9H0z', '#9fadb9'),
    part('M0-9h13V9H0z', '#e8eff4'),
    part('M13-9h83l9 3.5H13z', '#c9d4dd'),
    part('M134-7q12 2 22-2 30-5 54-1 10 10 0 20-24 4-54-1-10-4-22-2z', '#c4803b'),
    part('M156-7q28-5 52-1v3q-24-3-52 1z', '#f0c189'),
    part('M122-7h14V7h-14zM203-11h5v22h-5z', '#d9a62e'),
  );
  const pencil = svg(
    'g',
    { transform: 'translate(430 30) rotate(7)' },
    part('M4 4l22-5h128v13H26z', '#00000045'),
    part('M0 0l24-7h128V7H24z', '#ecc995'),
    part('M0 0l9-2.6v5.2z', '#26262b'),
    part('M24-7h128V7H24q4-7 0-14z', '#c4321f'),
    part('M26-3h126v4H26z', '#e4614c'),
  );
  const curls = [44, 26, 48].map((y, index) =>
    svg('path', { d: SHAVING, transform: `translate(${280 + 52 * index} ${y}) rotate(${15 + 160 * index})` }),
  );
  return svg(
    'svg',
    { class: 'clutter', viewBox: '0 0 600 70', 'aria-hidden': 'true' },
    chisel,
    pencil,
    svg('g', { class: 'shavings' }, curls),
  );
}
