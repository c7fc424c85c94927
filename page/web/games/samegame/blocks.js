// SameGame's blocks. Each colour has a sign of its own.

import { svg } from '../../lib/kit.js';

/** @type {Record<string, {name: string, sign: string}>} */
export const COLOURS = {
  1: { name: 'red', sign: 'M0-19a19 19 0 1 0 .01 0z' },
  2: { name: 'green', sign: 'M0-22 23 17h-46z' },
  3: { name: 'blue', sign: 'M-17-17h34v34h-34z' },
  4: { name: 'yellow', sign: 'M0-25 7-8l18 1-14 12 5 18L0 13l-16 10 5-18-14-12 18-1z' },
  5: { name: 'purple', sign: 'M-7-22H7v15h15V7H7v15H-7V7h-15V-7h15z' },
};

/**
 * @param {string} colour
 * @returns {SVGElement}
 */
export function drawBlock(colour) {
  return svg(
    'g',
    { class: `block colour-${colour}` },
    svg('rect', { class: 'edge', x: -47, y: -47, width: 94, height: 94, rx: 16 }),
    svg('rect', { class: 'top', x: -47, y: -47, width: 94, height: 84, rx: 16 }),
    svg('path', { class: 'sign', d: COLOURS[colour]?.sign, transform: 'translate(0 -5)' }),
  );
}

/**
 * @param {string[]} rows
 * @returns {(string | null)[][]}
 */
export function blocksOf(rows) {
  return rows.map((row) => [...row].map((block) => (block === '.' ? null : block)));
}
