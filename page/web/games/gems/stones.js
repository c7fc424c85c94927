// The stones. Each colour has a shape of its own.

import { define, svg } from '../../lib/kit.js';
import { cutStone, mirrored, regular } from './cutting.js';

/**
 * @typedef {object} Stone
 * @property {string} name
 * @property {[hue: number, lightness: number, turn: number]} colour The hue moves by `turn` in full light.
 * @property {import('./cutting.js').Cut} cut
 * @property {[x: number, y: number]} glint
 */

/** @type {Record<string, Stone>} */
// prettier-ignore
export const STONES = {
  R: {
    name: 'red heart', colour: [352, 50, 4], glint: [-22, -22],
    cut: { girdle: mirrored([[0, -23], [17, -37], [35, -31], [42, -10], [29, 14], [0, 40]]), table: 0.54, centre: [0, -1] },
  },
  O: {
    name: 'orange hexagon', colour: [25, 52, 10], glint: [-19, -14],
    cut: { girdle: regular(6, 42), table: 0.56 },
  },
  Y: {
    name: 'yellow diamond', colour: [51, 54, 8], glint: [-8, -17],
    cut: { girdle: mirrored([[0, -45], [38, 0], [0, 45]]), table: 0.5 },
  },
  G: {
    name: 'green square', colour: [148, 39, -12], glint: [-17, -18],
    cut: { girdle: [[-25, -36], [25, -36], [35, -26], [35, 26], [25, 36], [-25, 36], [-35, 26], [-35, -26]], table: 0.52, stepped: true },
  },
  B: {
    name: 'blue drop', colour: [210, 53, -16], glint: [-13, -6],
    cut: { girdle: mirrored([[0, -45], [23, -16], [34, 10], [25, 33], [0, 42]]), table: 0.54, centre: [0, 8] },
  },
  P: {
    name: 'purple triangle', colour: [285, 57, 14], glint: [-8, -10],
    cut: { girdle: [[-4, -39], [4, -39], [43, 28], [39, 35], [-39, 35], [-43, 28]], table: 0.5, centre: [0, 9] },
  },
};

/** @type {Record<string, string>} */
const POWERS = { h: 'row gem', v: 'column gem', x: 'bomb' };

/** A star of four points around the origin, of radius 10. */
export const STAR = 'M0-10Q1-1 10 0 1 1 0 10-1 1-10 0-1-1 0-10z';

/** @type {(x: number, y: number, size: number) => SVGElement} */
export const glint = (x, y, size) =>
  svg('path', { d: STAR, fill: '#fff', transform: `translate(${x} ${y}) scale(${size})` });

/** @type {(stops: [offset: number, colour: string][]) => SVGElement[]} */
const shades = (stops) => stops.map(([offset, colour]) => svg('stop', { offset, 'stop-color': colour }));

/**
 * @param {Stone['colour']} colour
 * @returns {(light: number) => string}
 */
function tintOf([hue, lightness, turn]) {
  return (light) => `hsl(${hue + turn * light} ${light > 0 ? 100 : 90}% ${lightness + light * (light > 0 ? 36 : 25)}%)`;
}

function definitions() {
  const rounded = { 'stroke-linejoin': 'round' };
  const stones = Object.entries(STONES).map(([letter, stone]) =>
    svg('g', { id: `gems-${letter}`, ...rounded }, cutStone(stone.cut, tintOf(stone.colour)), glint(...stone.glint, 1)),
  );
  const prism = cutStone({ girdle: regular(10, 40), table: 0.5 }, (light, facing) =>
    light < -1 ? '#fff' : `hsl(${facing + 90} 100% ${66 + light * 18}%)`,
  );
  const spikes = regular(24, 1).map(([x, y], index) => [x, y].map((part) => part * (index % 2 ? 38 : 51)));
  const edged = { stroke: '#1a0b2e', 'stroke-width': 2.5, ...rounded };
  // prettier-ignore
  return [
    svg('linearGradient', { id: 'gems-gloss', x2: 0.8, y2: 1 }, shades([[0, '#ffffffb0'], [0.46, '#ffffff30'], [0.48, '#ffffff00']])),
    svg('radialGradient', { id: 'gems-glow' }, shades([[0.3, '#ffffffd0'], [0.65, '#fff3c455'], [1, '#fff3c400']])),
    svg('linearGradient', { id: 'gems-gold', x2: 0.6, y2: 1 }, shades([[0, '#fff4c2'], [0.45, '#e9b949'], [1, '#a86a17']])),
    ...stones,
    svg('g', { id: 'gems-prism', ...rounded }, prism, glint(0, 0, 2.4), glint(-24, -24, 1), glint(25, 20, 0.7)),
    svg('path', { id: 'gems-line', d: 'M-49 0l16-15v10h66v-10L49 0 33 15V5h-66v10z', fill: '#fff', ...edged }),
    svg('g', { id: 'gems-burst' },
      svg('polygon', { points: spikes.join(' '), fill: 'url(#gems-gold)', ...edged }),
      svg('circle', { r: 35, fill: '#1a0b2e' }),
    ),
  ];
}

/**
 * @param {string} gem As in `R`, `Rh` or `*`.
 * @returns {SVGElement[]}
 */
export function drawGem([letter, power]) {
  define('gems', definitions);
  /** @type {(id: string | undefined, transform?: string) => SVGElement} */
  const use = (id, transform) => svg('use', { href: `#gems-${id}`, transform });
  const glow = svg('circle', { r: 52, fill: 'url(#gems-glow)' });
  if (letter === '*') return [glow, use('prism')];
  if (power === 'x') return [use('burst'), use(letter, 'scale(0.74)')];
  if (power) return [glow, use(letter, 'scale(0.94)'), use('line', power === 'v' ? 'rotate(90)' : undefined)];
  return [use(letter)];
}

/**
 * @param {string | null} gem
 * @returns {string}
 */
export function nameOf(gem) {
  const [letter = '', power = ''] = gem ?? '';
  if (letter === '*') return 'colour gem';
  return [STONES[letter]?.name ?? 'empty', POWERS[power]].filter(Boolean).join(', ');
}

/**
 * @param {string | null} gem
 * @returns {string} The colour of its splinters and its blast.
 */
export function lightOf(gem) {
  const stone = STONES[gem?.[0] ?? ''];
  return stone ? tintOf(stone.colour)(0.45) : '#fff';
}

/**
 * @param {string[]} rows
 * @returns {string[][]}
 */
export function gemsOf(rows) {
  return rows.map((row) => row.match(/.[hvx]?/g) ?? []);
}
