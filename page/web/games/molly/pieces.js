// The pieces. They are named as in a position, with two additions: the central square ends in `#`, and the bend's
// upper half, which carries the whole drawing, names both levels, as in `hl`.

import { define, svg } from '../../lib/kit.js';
import { saw, straight, turning } from './wood.js';

export const CENTRE = 'd3';

/** @type {Record<string, {name: string, left: boolean, right: boolean, clear: string}>} `clear` is a spot off the grain. */
const GRAINS = {
  H: { name: 'high', left: true, right: true, clear: '0 22' },
  D: { name: 'high to low', left: true, right: false, clear: '-14 32' },
  U: { name: 'low to high', left: false, right: true, clear: '14 32' },
  L: { name: 'low', left: false, right: false, clear: '0 -22' },
};

/** @type {Record<string, {name: string} & import('./wood.js').Timber>} */
const KINDS = {
  '': { name: 'plain', face: '#ebc78f', fibre: '#b57a3a', heart: '#4d260c' },
  '+': { name: 'bonus', face: '#f8d264', fibre: '#c98a1c', heart: '#4d260c' },
  '*': { name: 'varnished', face: '#dc7038', fibre: '#8f2f10', heart: '#3a1204' },
  '~': { name: 'rotting', face: '#9da089', fibre: '#585c45', heart: '#33291a' },
  '#': { name: 'central', face: '#fbf1dc', fibre: '#c9ab7c', heart: '#4d260c' },
};

const BEND = { face: '#d9a066', fibre: '#96551f', heart: '#4d260c' };

/** @type {(piece: string | null) => boolean} */
export const isBend = (piece) => /^[hl]/.test(piece ?? '');

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.01z`;

/**
 * What tells a kind apart, besides its colour.
 * @param {string} kind
 * @param {string} clear
 * @returns {SVGElement[]}
 */
function finish(kind, clear) {
  /** @type {(...parts: SVGElement[]) => SVGElement} */
  const aside = (...parts) => svg('g', { transform: `translate(${clear})` }, parts);
  if (kind === '+') return [aside(...plate('+25%', 64, 21, '#1f5133'))];
  if (kind === '*')
    return [
      svg('path', { d: 'M-8-48h26L-30 48h-19v-14zM26-48h8L-14 48h-8z', fill: '#fff', opacity: 0.33 }),
      svg('rect', {
        x: -46,
        y: -45,
        width: 92,
        height: 89,
        rx: 5,
        fill: 'none',
        stroke: '#ffe9d6a0',
        'stroke-width': 2,
      }),
      aside(svg('path', { d: 'M0-15Q2-2 15 0 2 2 0 15-2 2-15 0-2-2 0-15z', fill: '#fff' })),
    ];
  if (kind === '~') {
    const holes = disc(-17, -2, 5) + disc(-3, 6, 3.5) + disc(9, -4, 4.5) + disc(21, 5, 3);
    const cracks = 'M18-49l5 9-4 6 8-5 1-5 8-5zM-40 49l6-8 7 2 5-8 2 9 9 5zM-30-49l4 7 6-7zM22 49l6-6 8 6z';
    return [
      svg('path', { d: 'M-49-47h34q2 9-9 11t-12 8-13 1zM49 47H8q0-9 12-9t15-7 14-2z', fill: '#55702e', opacity: 0.6 }),
      svg('path', { d: cracks, fill: '#1d130a' }),
      aside(svg('path', { d: holes, fill: '#1d130a', stroke: '#c9cbb4', 'stroke-width': 1 })),
    ];
  }
  if (kind !== '#') return [];
  const corners = [-38, 38].flatMap((x) => [-38, 38].map((y) => `${disc(x, y, 6)}M${x - 4} ${y + 3}l8-6`));
  return [svg('path', { d: corners.join(''), fill: '#d9a62e', stroke: '#4d260c', 'stroke-width': 1.8 })];
}

/**
 * A small enamel sign, around the origin.
 * @param {string} text
 * @param {number} width
 * @param {number} size The text's.
 * @param {string} fill
 * @returns {SVGElement[]}
 */
export function plate(text, width, size, fill) {
  const height = size + 6;
  const type = { 'font-size': size, 'font-weight': 800, 'text-anchor': 'middle', fill: '#fff8e6' };
  const squeezed = text.length > 3 ? { textLength: width - 9, lengthAdjust: 'spacingAndGlyphs' } : {};
  return [
    svg('rect', { x: -width / 2, y: -height / 2, width, height, rx: 7, fill, stroke: '#fff1c9', 'stroke-width': 1.5 }),
    svg('text', { y: size * 0.36, ...type, ...squeezed }, text),
  ];
}

function definitions() {
  const squares = Object.entries(GRAINS).flatMap(([grain, { left, right, clear }], row) =>
    Object.entries(KINDS).map(([kind, timber], column) =>
      svg(
        'g',
        { id: `molly-${grain}-${timber.name}` },
        saw(straight(left, right), 1 + row * 5.3 + column * 1.7, timber, 100),
        finish(kind, clear),
      ),
    ),
  );
  const bends = ['hh', 'hl', 'lh', 'll'].map((levels) =>
    svg(
      'g',
      { id: `molly-bend-${levels}` },
      saw(turning(levels[0] === 'h', levels[1] === 'h'), 2, BEND, 200),
      svg('g', { transform: 'translate(-18 50)' }, plate('×2', 48, 26, '#8c2316')),
    ),
  );
  return [...squares, ...bends];
}

/**
 * @param {string} piece
 * @returns {SVGElement[]}
 */
export function drawPiece(piece) {
  define('molly', definitions);
  const [grain, kind = ''] = piece;
  const bend = isBend(piece);
  if (bend && !kind) return [];
  const height = bend ? 196 : 96;
  return [
    svg('use', { href: bend ? `#molly-bend-${piece}` : `#molly-${grain}-${KINDS[kind]?.name}` }),
    svg('path', { class: 'seam', d: `M-49.3-48v${height}M49.3-48v${height}` }),
  ];
}

/**
 * @param {string | null} piece
 * @returns {string}
 */
export function nameOf(piece) {
  if (!piece) return 'the hole';
  const [grain = '', kind = ''] = piece;
  if (isBend(piece)) return `the bend's ${kind ? 'upper' : 'lower'} half, ${grain === 'h' ? 'high' : 'low'}`;
  return `${GRAINS[grain]?.name}${kind && `, ${KINDS[kind]?.name}`}`;
}

/**
 * @param {string[]} rows
 * @returns {(string | null)[][]}
 */
export function piecesOf(rows) {
  const cells = rows.map((row) => row.match(/.[+*~#]?/g) ?? []);
  return cells.map((row, y) =>
    row.map((piece, x) => {
      const below = cells[y + 1]?.[x] ?? null;
      if (isBend(piece) && isBend(below)) return piece + below;
      return piece === '.' ? null : piece;
    }),
  );
}

/**
 * @param {string | null} piece
 * @returns {string} As a position spells it.
 */
export function spell(piece) {
  return piece?.replace(/#$|(?<=^[hl])[hl]$/, '') ?? '.';
}
