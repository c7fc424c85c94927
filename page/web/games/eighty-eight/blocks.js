// The blocks. Each colour has a texture of its own, which the edge of that colour shares.

import { define, svg } from '../../lib/kit.js';

/** @typedef {{name: string, light: string, base: string, dark: string}} Colour */

/** @type {Record<string, Colour>} */
const COLOURS = {
  r: { name: 'red', light: '#ff6f7d', base: '#e01e48', dark: '#7c0a28' },
  b: { name: 'blue', light: '#62adff', base: '#1f62e6', dark: '#10308a' },
  g: { name: 'green', light: '#4be08f', base: '#0c9650', dark: '#05502e' },
  y: { name: 'gold', light: '#fff3b8', base: '#f2b624', dark: '#855400' },
};

/** @type {Record<string, string>} Strokes, so that they look alike whatever fonts there are. */
const NUMERALS = {
  1: 'M-11-14 3-24V24M-11 24H16',
  2: 'M-15-13C-13-29 15-28 15-11 15 1-9 10-15 24H16',
  3: 'M-14-24H14L-2-5C21-6 21 25-1 25-8 25-13 22-16 17',
  4: 'M9 24V-24L-19 11H19',
  5: 'M14-24H-10L-13-2C-2-9 16-5 16 9 16 27-8 29-15 18',
  8: 'M0-3C-18-3-18-25 0-25S18-3 0-3C-22-3-22 25 0 25S22-3 0-3',
};

/**
 * @param {string} block As in `r3`.
 * @returns {Colour}
 */
export function colourOf(block) {
  return /** @type {Colour} */ (COLOURS[block.charAt(0)] ?? COLOURS.y);
}

/**
 * @param {string} d
 * @param {string} stroke
 * @param {number} width
 * @param {string} [transform]
 * @returns {SVGElement}
 */
export function line(d, stroke, width, transform) {
  const round = { 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  return svg('path', { d, fill: 'none', stroke, 'stroke-width': width, transform, ...round });
}

/**
 * @param {string} digit
 * @param {string} ink
 * @param {string} rim
 * @returns {SVGElement[]}
 */
export function painted(digit, ink, rim) {
  const d = NUMERALS[digit] ?? '';
  return [line(d, rim, 21), line(d, ink, 11)];
}

/**
 * A block's number: painted in white, but engraved on gold.
 * @param {string} block
 * @returns {SVGElement[]}
 */
export function numeral(block) {
  if (block[0] !== 'y') return painted(block.charAt(1), '#fff', colourOf(block).dark);
  const d = NUMERALS[block.charAt(1)] ?? '';
  return [
    line(d, '#fffbe0', 13, 'translate(2 2.5)'),
    line(d, '#3d2400', 13),
    line(d, '#7a4b00', 7, 'translate(1.5 2)'),
  ];
}

/**
 * @param {string} id
 * @param {string[]} colours Evenly spaced.
 * @param {{x2: number, y2: number}} [towards]
 * @returns {SVGElement}
 */
export function gradient(id, colours, towards = { x2: 0, y2: 1 }) {
  const stops = colours.map((colour, at) => svg('stop', { offset: at / (colours.length - 1), 'stop-color': colour }));
  return svg('linearGradient', { id: `eighty-eight-${id}`, ...towards }, stops);
}

/** @returns {SVGElement[]} */
function textures() {
  /** @type {(colour: string, size: [number, number], turn: number, ...parts: SVGElement[]) => SVGElement} */
  const pattern = (colour, [width, height], turn, ...parts) =>
    svg(
      'pattern',
      {
        id: `eighty-eight-${colour}`,
        width,
        height,
        patternUnits: 'userSpaceOnUse',
        patternTransform: `rotate(${turn})`,
      },
      parts,
    );
  return [
    pattern('r', [20, 16], 0, svg('rect', { y: 1, width: 20, height: 7, fill: '#ff8a94', opacity: 0.6 })),
    pattern('b', [16, 16], 45, svg('circle', { cx: 8, cy: 8, r: 4, fill: '#9fd0ff', opacity: 0.7 })),
    pattern('g', [28, 17], -45, line('M-14 8.5q7 8 14 0t14 0 14 0 14 0', '#6ff0a899', 4.5)),
    pattern('y', [132, 20], 40, svg('path', { d: 'M98 0h17v20H98zM120 0h5v20h-5zM30 0h7v20h-7z', fill: '#fffdf0a6' })),
    gradient('metal', ['#ffe98f', '#f7c332', '#ffdf70', '#d9940f']),
    gradient('gloss', ['#ffffff4d', '#ffffff00', '#00000000', '#0000002e']),
  ];
}

/**
 * A rectangle in a colour and its texture.
 * @param {string} block
 * @param {Record<string, number>} shape
 * @returns {SVGElement[]}
 */
export function surface(block, shape) {
  define('eighty-eight-textures', textures);
  const base = block[0] === 'y' ? 'url(#eighty-eight-metal)' : colourOf(block).base;
  const fills = [base, `url(#eighty-eight-${block[0]})`, 'url(#eighty-eight-gloss)'];
  return fills.map((fill) => svg('rect', { ...shape, fill }));
}

/**
 * @param {string} block
 * @returns {SVGElement[]}
 */
export function drawBlock(block) {
  return [
    svg('rect', { x: -46, y: -46, width: 92, height: 93, rx: 15, fill: colourOf(block).dark }),
    ...surface(block, { x: -46, y: -46, width: 92, height: 86, rx: 15 }),
    svg('g', { transform: 'translate(0 -3) scale(.95)' }, numeral(block)),
  ];
}
