// The six colours as a furnisher's materials. Each has a figure of its own, drawn from -50 to 50.

import { define, svg } from '../../lib/kit.js';

/** @type {(d: string, stroke: string, width: number) => SVGElement} */
const line = (d, stroke, width) => svg('path', { d, stroke, 'stroke-width': width, fill: 'none' });

/** @type {(d: string, fill: string) => SVGElement} */
const area = (d, fill) => svg('path', { d, fill });

/** @type {(make: () => SVGElement) => SVGElement[]} */
const fourfold = (make) => [0, 90, 180, 270].map((degrees) => svg('g', { transform: `rotate(${degrees})` }, make()));

/** @type {Record<string, {name: string, colour: string, figure: () => SVGElement[]}>} */
export const MATERIALS = {
  r: {
    name: 'rosewood',
    colour: '#a82c2c',
    figure: () =>
      [-42, -35, -25, -20, -11, -3, 3, 13, 21, 26, 35, 43].map((x, streak) =>
        line(
          `M${x}-50c${6 - x / 9} 22 ${x / 12 - 8} 40-1 62s4 26 1 38`,
          streak % 3 === 1 ? '#d65f50' : '#611416',
          [4.5, 1.6, 2.2][streak % 3] ?? 2,
        ),
      ),
  },
  o: {
    name: 'oak',
    colour: '#e08a2e',
    figure: () => [
      area('M-50-50H0V0h-50zM0 0h50v50H0z', '#c9701d'),
      ...fourfold(() => line('M-50-33.3H0M-50-16.7H0M-50 0H0', '#7d4210', 2.4)),
      ...fourfold(() => line('M-44-42h26M-32-25h27M-46-8h22', '#f7b866', 1.6)),
    ],
  },
  y: {
    name: 'yew',
    colour: '#f5de8a',
    figure: () => [
      ...[8, 17, 26, 35, 44].map((r, ring) =>
        svg('ellipse', {
          cx: 3 - ring * 0.8,
          cy: 2 - ring * 0.5,
          rx: r + 1,
          ry: r,
          fill: 'none',
          stroke: '#c2952f',
          'stroke-width': ring % 2 ? 1.8 : 3,
        }),
      ),
      ...fourfold(() => line('M22-50Q41-41 50-22M38-50q7 5 12 12', '#c2952f', 1.8)),
      svg('circle', { cx: 3, cy: 2, r: 3, fill: '#966c1a' }),
    ],
  },
  g: {
    name: 'glass',
    colour: '#35a67c',
    figure: () => [
      area('M0-50 50 0 0 50-50 0z', '#6fd6ac'),
      area('M-50 22 22-50h16L-50 38zM-50 46 46-50h4v2L-48 50h-2z', '#ffffff4d'),
      line('M0-49 49 0 0 49-49 0z', '#124a3a', 4),
    ],
  },
  b: {
    name: 'brocade',
    colour: '#22459e',
    figure: () => [
      ...fourfold(() => area('M0-7C-15-17-7-29 0-39 7-29 15-17 0-7z', '#e6c56a')),
      ...fourfold(() => line('M11-11c4-14 20-16 20-6 0 5-7 6-8 2M50-30Q30-30 30-50', '#8fb0f5', 2.6)),
      ...fourfold(() => svg('circle', { cx: 42, cy: 42, r: 3.2, fill: '#e6c56a' })),
      svg('circle', { r: 4, fill: '#e6c56a' }),
    ],
  },
  p: {
    name: 'plush',
    colour: '#a45cc4',
    figure: () => [
      svg('rect', { x: -50, y: -50, width: 100, height: 100, fill: 'url(#carp-pile)' }),
      line('M-50-50 50 50M50-50-50 50', '#5f2a7d80', 3),
      ...[
        [0, 0],
        [-27, -27],
        [27, -27],
        [-27, 27],
        [27, 27],
      ].flatMap(([cx, cy]) => [
        svg('circle', { cx, cy, r: 9, fill: '#5f2a7d8c' }),
        svg('circle', { cx, cy, r: 5, fill: '#ecc9fa' }),
      ]),
    ],
  },
};

function glaze() {
  return [
    svg('rect', {
      x: -48,
      y: -48,
      width: 96,
      height: 96,
      rx: 7,
      fill: '#dff4ff38',
      stroke: '#f2fbff',
      'stroke-width': 4,
    }),
    ...fourfold(() => area('M-47-47h36l-14 5-3 8-7-1 1 7-8 3-5 14z', '#f2fbffd9')),
    area('M-47 24 24-47h11L-47 35z', '#ffffff47'),
    svg('circle', { cx: 27, cy: 27, r: 18, fill: '#1f5f8f', stroke: '#f2fbff', 'stroke-width': 2 }),
    ...[0, 60, 120].map((degrees) =>
      svg(
        'g',
        { transform: `translate(27 27) rotate(${degrees})` },
        line('M0-13v26M-4-11 0-7l4-4M-4 11 0 7l4 4', '#fff', 2),
      ),
    ),
  ];
}

function definitions() {
  return [
    svg(
      'radialGradient',
      { id: 'carp-pile', r: 0.7 },
      svg('stop', { offset: 0.2, 'stop-color': '#e2aef5', 'stop-opacity': 0.55 }),
      svg('stop', { offset: 1, 'stop-color': '#5f2a7d', 'stop-opacity': 0.45 }),
    ),
    ...Object.entries(MATERIALS).map(([colour, { figure }]) => svg('g', { id: `carp-${colour}` }, figure())),
    svg('g', { id: 'carp-glaze' }, glaze()),
  ];
}

/**
 * @param {string} name A colour, or `glaze`.
 * @returns {SVGElement} Its figure, without a ground.
 */
export function figure(name) {
  define('carp-materials', definitions);
  return svg('use', { href: `#carp-${name}` });
}

/**
 * @param {string} colour
 * @returns {SVGElement} One face, laid flat.
 */
export function drawFace(colour) {
  const square = { x: -50, y: -50, width: 100, height: 100 };
  return svg(
    'g',
    { 'data-face': colour, transform: 'scale(0.94)' },
    svg('rect', { ...square, fill: MATERIALS[colour]?.colour }),
    figure(colour),
    svg('rect', { ...square, fill: 'none', stroke: '#2b1a10', 'stroke-width': 4 }),
  );
}
