// The colour layer: swatches cut with pinking shears, each colour in a weave of its own.

import { define, svg } from '../../lib/kit.js';

/** Light, medium, dark, and the ground of the check. */
const PALETTES = [
  ['#f6e3b0', '#d9604c', '#233d6e', '#5fb0a0'],
  ['#f9d9dc', '#4f9f6e', '#4d2459', '#e0a63a'],
  ['#d5ebf5', '#d0862a', '#621d30', '#78b064'],
  ['#e2efbf', '#4f8fd0', '#4a2a20', '#ee8a8a'],
  ['#fbe8a0', '#ac72c4', '#14504f', '#f08f55'],
  ['#e6defa', '#2f9ea3', '#5e1f1c', '#dcb23c'],
];

/**
 * @param {string} start A game's first position.
 * @returns {Record<string, string>} Its colours, as CSS properties.
 */
export function paletteOf(start) {
  const hash = [...start].reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0)) % 65521, 0);
  const colours = PALETTES[hash % PALETTES.length] ?? [];
  return Object.fromEntries(colours.map((colour, index) => [`--cloth-${'abcd'[index]}`, colour]));
}

const PINKED = `M-45-45${['l4.5-3.5 4.5 3.5', 'l3.5 4.5-3.5 4.5', 'l-4.5 3.5-4.5-3.5', 'l-3.5-4.5 3.5-4.5']
  .map((tooth) => tooth.repeat(10))
  .join('')}z`;

/** @type {Record<string, {size: number, threads: [d: string, stroke: string, width: number][]}>} */
const WEAVES = {
  // Linen: an uneven plain weave.
  A: {
    size: 18,
    threads: [
      ['M0 1.5h18M0 6h11M0 10.5h18M6 15h12', '#5a3c1422', 1.3],
      ['M1.5 0v18M6 5v13M10.5 0v18M15 0v12', '#5a3c141c', 1.3],
      ['M2 3.7h8M9 12.7h8M12.7 1v7M3.7 9v8', '#ffffff8c', 1.2],
    ],
  },
  // Herringbone tweed.
  B: {
    size: 18,
    threads: [
      ['M0-6l9 9 9-9M0 0l9 9 9-9M0 6l9 9 9-9M0 12l9 9 9-9', '#00000026', 1.7],
      ['M0-3l9 9 9-9M0 3l9 9 9-9M0 9l9 9 9-9M0 15l9 9 9-9M0-9l9 9 9-9', '#ffffff29', 1.2],
    ],
  },
  // Corduroy.
  C: {
    size: 7,
    threads: [
      ['M1 0v7', '#00000052', 2],
      ['M4 0v7', '#ffffff1f', 2.2],
    ],
  },
  // Gingham.
  D: {
    size: 26,
    threads: [
      ['M0 13h26', '#ffffff61', 13],
      ['M13 0v26', '#ffffff61', 13],
      ['M0 0h26M0 26h26M0 0v26M26 0v26', '#00000059', 2.6],
    ],
  },
};

function definitions() {
  const folds = [
    [0, '#ffffff30'],
    [0.3, '#ffffff00'],
    [0.48, '#00000012'],
    [0.6, '#ffffff12'],
    [1, '#0000002b'],
  ].map(([offset, colour]) => svg('stop', { offset, 'stop-color': colour }));
  const weaves = Object.entries(WEAVES).map(([colour, { size, threads }]) =>
    svg(
      'pattern',
      { id: `halibut-weave-${colour}`, width: size, height: size, patternUnits: 'userSpaceOnUse' },
      threads.map(([d, stroke, width]) => svg('path', { d, stroke, 'stroke-width': width, fill: 'none' })),
    ),
  );
  return [svg('linearGradient', { id: 'halibut-folds', x2: 0.8, y2: 1 }, folds), ...weaves];
}

/**
 * @param {string} colour
 * @returns {string} A paint that lays the colour's weave over it.
 */
export function weave(colour) {
  define('halibut-cloth', definitions);
  return `url(#halibut-weave-${colour})`;
}

/**
 * @param {string} colour
 * @returns {SVGElement}
 */
export function drawCloth(colour) {
  return svg(
    'g',
    { class: `cloth cloth-${colour}` },
    svg('path', { class: 'dye', d: PINKED }),
    svg('path', { d: PINKED, fill: weave(colour) }),
    svg('path', { d: PINKED, fill: 'url(#halibut-folds)' }),
    svg('rect', { class: 'hem', x: -40, y: -40, width: 80, height: 80, rx: 3 }),
  );
}
