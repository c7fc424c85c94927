// What is drawn on top of the wood: the planks' clamps, the central square's sign, highlights and shavings.

import { CELL, ease, outline, place, pointOf, set, signed, svg } from '../../lib/kit.js';
import { CENTRE, plate } from './pieces.js';
import { SHAVING } from './tools.js';

/** @import { Grid } from '../../lib/kit.js' */
/** @import { Central, Plank } from './books.js' */

const [STEEL, PLUM, RED] = ['#17466e', '#5b2a86', '#8c2316'];

/** @type {(cell: string, dx: number, dy: number, parts: SVGElement[]) => SVGElement} */
const on = (cell, dx, dy, parts) => {
  const [{ x, y }, node] = [pointOf(cell), svg('g', {}, parts)];
  place(node, { x: x + dx, y: y + dy });
  return node;
};

/** @type {(cells: string[]) => string} */
const area = (cells) =>
  cells
    .map(pointOf)
    .map(({ x, y }) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`)
    .join('');

/**
 * A steel band around a plank, with the nails that it has left.
 * @param {Pick<Plank, 'cells' | 'nails'>} plank
 * @returns {SVGElement}
 */
export function clamp({ cells, nails }) {
  return svg(
    'g',
    { class: 'clamp' },
    svg('path', { class: 'stain', d: area(cells) }),
    outline(cells),
    on(cells[0] ?? CENTRE, -0.3, -0.44, plate(String(nails), 32, 24, STEEL)),
  );
}

/**
 * @param {Central} central
 * @returns {SVGElement[]}
 */
export function centralSign({ state, percent, left }) {
  if (state === 'free') return [on(CENTRE, 0, 0.46, plate(`${left} left`, 66, 21, left > 1 ? PLUM : RED))];
  if (state === 'none' || state === 'coming') return [];
  const sign = plate(`${signed(percent)}%`, 68, 22, percent > 0 ? PLUM : RED);
  return [on(CENTRE, 0, state === 'locked' || state === 'turned' ? 0.46 : 0, sign)];
}

/**
 * @param {string} cell
 * @returns {SVGElement} Shows that the selected piece may go there.
 */
export function target(cell) {
  return on(cell, 0, 0, [svg('circle', { r: 11 })]);
}

/**
 * Lights cells up, and lets the light fade.
 * @param {Grid} grid
 * @param {string[]} cells
 * @param {number} ms
 */
export async function highlight(grid, cells, ms) {
  const { motion } = grid.host;
  const light = grid.over.appendChild(svg('path', { class: 'highlight', d: area(cells), opacity: 0.5 }));
  /** @type {(t: number) => unknown} */
  const glow = (t) => motion.still || set(light, { opacity: 0.7 * Math.sin(Math.PI * t) });
  await motion.tween(ms, glow, ease.steady);
  light.remove();
}

/**
 * Curls of wood fly off some cells. Nothing need wait for them.
 * @param {Grid} grid
 * @param {string[]} cells
 */
export async function shavings(grid, cells) {
  if (grid.host.motion.still) return;
  const curls = [...cells, ...cells].map((cell) => ({
    node: svg('path', { d: SHAVING }),
    from: pointOf(cell),
    drift: Math.random() - 0.5,
    lift: 0.8 + Math.random(),
  }));
  const cloud = svg('g', { class: 'shavings' }, ...curls.map(({ node }) => node));
  grid.over.prepend(cloud);
  /** @param {number} t */
  const fly = (t) => {
    set(cloud, { opacity: Math.min(1, 3 * (1 - t)) });
    for (const { node, from, drift, lift } of curls) {
      const [x, y] = [from.x + 0.5 + 1.4 * drift * t, from.y + 0.5 - lift * t + 1.6 * t * t];
      set(node, { transform: `translate(${x * CELL} ${y * CELL}) rotate(${700 * drift * (t + 1)})` });
    }
  };
  await grid.host.motion.tween(700, fly, ease.steady);
  cloud.remove();
}
