// Light and splinters: decoration, which no move waits for.

import { CELL, ease, place, pointOf, set, svg } from '../../lib/kit.js';
import { STAR, STONES, lightOf } from './stones.js';

/** @import { Grid } from '../../lib/kit.js' */

/** Splinters in one clear, however many gems it takes. */
const MOST_SPLINTERS = 90;

/** @type {(cell: string) => [x: number, y: number]} */
const middle = (cell) => [(pointOf(cell).x + 0.5) * CELL, (pointOf(cell).y + 0.5) * CELL];

/**
 * Shows some shapes while they fade.
 * @param {Grid} grid
 * @param {string} name
 * @param {SVGElement[]} parts
 * @param {(progress: number) => void} [draw]
 */
async function flash(grid, name, parts, draw) {
  if (grid.host.motion.still) return;
  const node = svg('g', { class: name }, parts);
  grid.over.prepend(node);
  /** @param {number} t */
  const frame = (t) => {
    set(node, { opacity: Math.min(1, 2 * (1 - t)) });
    draw?.(ease.out(t));
  };
  await grid.host.motion.tween(520, frame, ease.steady);
  node.remove();
}

/**
 * @param {Grid} grid
 * @param {string[]} cells They still hold their gems.
 */
export function shatter(grid, cells) {
  const each = Math.min(7, Math.floor(MOST_SPLINTERS / cells.length));
  const splinters = cells.flatMap((cell) =>
    Array.from({ length: each }, (_, index) => ({
      node: svg('path', index % 2 ? { d: STAR, fill: '#fff' } : { d: 'M0-9 7 5-6 7z', fill: lightOf(grid.at(cell)) }),
      from: pointOf(cell),
      angle: (2 * Math.PI * (index + Math.random())) / each,
      reach: 0.45 + Math.random() * 0.5,
    })),
  );
  /** @param {number} t */
  const draw = (t) => {
    for (const { node, from, angle, reach } of splinters)
      place(node, { x: from.x + Math.cos(angle) * reach * t, y: from.y + Math.sin(angle) * reach * t }, 1.9 - t);
  };
  const nodes = splinters.map(({ node }) => node);
  void flash(grid, 'splinters', nodes, draw);
}

/**
 * Shows the reach of a special gem.
 * @param {Grid} grid
 * @param {{cell: string, piece: string}} gem
 * @param {string[]} cleared They still hold their gems.
 */
export function blast(grid, { cell, piece }, cleared) {
  const [x, y] = middle(cell);
  if (piece.endsWith('x')) {
    const wave = svg('circle', { cx: x, cy: y, fill: 'url(#gems-glow)', stroke: lightOf(piece), 'stroke-width': 12 });
    void flash(grid, 'blast', [wave], (t) => set(wave, { r: 40 + 125 * t }));
    return;
  }
  // A colour gem strikes at the colours of which nothing is spared.
  const spared = new Set(grid.cells.filter((each) => !cleared.includes(each)).map((each) => grid.at(each)?.[0]));
  const targets = cleared.filter((each) => !spared.has(grid.at(each)?.[0]));
  const line = piece.endsWith('h') ? `M20 ${y}H${grid.columns * CELL - 20}` : `M${x} 20V${grid.rows * CELL - 20}`;
  const d = piece === '*' ? targets.map((target) => `M${x} ${y}L${middle(target).join(' ')}`).join('') : line;
  const width = piece === '*' ? 18 : 64;
  const [glow, core] = [svg('path', { d, stroke: lightOf(piece), opacity: 0.6 }), svg('path', { d, stroke: '#fff' })];
  void flash(grid, 'blast', [glow, core], (t) => {
    set(glow, { 'stroke-width': width * (1 - t / 2) });
    set(core, { 'stroke-width': width * 0.4 * (1 - t / 2) });
  });
}

/**
 * Glints that wander from stone to stone. The style sheet runs them, and only on a board at rest.
 * @param {Grid} grid
 * @returns {SVGElement}
 */
export function twinkles(grid) {
  const stars = [0, 1, 2].map((index) => {
    const star = svg('path', { d: STAR, style: { 'animation-delay': `${index * 0.8}s` } });
    const wander = () => {
      const cell = grid.cells[Math.floor(Math.random() * grid.cells.length)] ?? 'a1';
      const [[x, y], [dx, dy]] = [middle(cell), STONES[grid.at(cell)?.[0] ?? '']?.glint ?? [0, 0]];
      set(holder, { transform: `translate(${x + dx} ${y + dy})` });
    };
    const holder = svg('g', { onanimationstart: wander, onanimationiteration: wander }, star);
    return holder;
  });
  return svg('g', { class: 'twinkles' }, stars);
}
