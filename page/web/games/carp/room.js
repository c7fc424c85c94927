// The showroom's furniture.

import { set, svg } from '../../lib/kit.js';

/** @type {(d: string, fill: string) => SVGElement} */
const part = (d, fill) => svg('path', { d, fill });

/** @returns {SVGElement} A standard lamp and a plush armchair, on a rug. */
export function furniture() {
  const tufts = [58, 78, 98].flatMap((cx) =>
    [112, 132].map((cy) => svg('circle', { cx, cy, r: 2.2, fill: '#4d2166' })),
  );
  return svg(
    'svg',
    { class: 'furniture', viewBox: '0 0 180 220', preserveAspectRatio: 'xMidYMax meet', 'aria-hidden': 'true' },
    svg('ellipse', { cx: 90, cy: 208, rx: 88, ry: 11, fill: '#8f2a2a' }),
    svg('ellipse', { cx: 90, cy: 208, rx: 78, ry: 7.5, fill: 'none', stroke: '#e6c56a', 'stroke-dasharray': '4 3' }),
    svg('circle', { cx: 148, cy: 54, r: 30, fill: '#fff3b866' }),
    svg('circle', { cx: 148, cy: 54, r: 18, fill: '#fff3b8' }),
    part('M146 50h4v150h-4zM134 206q14-15 28 0z', '#a67c22'),
    svg('circle', { cx: 148, cy: 110, r: 4.5, fill: '#a67c22' }),
    part('M134 12h28l14 40h-56z', '#2f8f6b'),
    part('M141 12h5l-3 40h-10z', '#ffffff40'),
    part('M119 50h58v5h-58zM133 10h30v3h-30z', '#c9a13f'),
    part('M34 186h10l-5 23h-5zM112 186h10v23h-5z', '#4a2a17'),
    part('M36 160v-50q0-26 42-26t42 26v50z', '#8545a6'),
    part('M44 150v-38q0-20 34-20t34 20v38z', '#a45cc4'),
    tufts,
    part('M30 168h96v20H30z', '#6d348c'),
    part('M40 152q38-9 76 0v19H40z', '#b878d6'),
    part('M26 188v-32c-14-8-6-26 7-24q11 2 11 14v42zM130 188v-32c14-8 6-26-7-24q-11 2-11 14v42z', '#8545a6'),
    part('M26 185h104v4H26z', '#c9a13f'),
  );
}

/**
 * @param {SVGElement} cubes Four wide and three high.
 * @returns {SVGElement} The shop window: those cubes in a cabinet, beside the furniture.
 */
export function shopWindow(cubes) {
  return svg(
    'svg',
    { viewBox: '0 0 400 200', preserveAspectRatio: 'xMidYMax meet' },
    part('M-400 186h1200v14H-400z', '#4a2a17'),
    part('M-400 184h1200v3H-400z', '#d9b559'),
    svg('rect', {
      x: 18,
      y: 14,
      width: 224,
      height: 174,
      rx: 7,
      fill: '#2e190c',
      stroke: '#d9b559',
      'stroke-width': 2,
    }),
    set(cubes, { x: 26, y: 22, width: 208, height: 158 }),
    set(furniture(), { class: null, x: 248, y: 18, width: 144, height: 178 }),
  );
}
