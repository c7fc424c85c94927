// What flashes over the board. Nothing waits for any of it.

import { CELL, ease, number, pointOf, set, signed, svg } from '../../lib/kit.js';
import { colourOf } from './blocks.js';
import { POWER_UPS } from './pieces.js';

/** @import { Grid } from '../../lib/kit.js' */

/** @typedef {{kind: string, cells: string[], halves: number, points: number}} ScoredSet */

const BOARD = 8 * CELL;
const MOST_SPARKS = 48;

export class Effects {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  clear() {
    this.grid.over.replaceChildren();
  }

  /**
   * A set's points, with its multiplier below.
   * @param {ScoredSet} scored
   * @param {boolean} bonus
   */
  points({ cells, halves, points }, bonus) {
    const multiplier = `×${number(halves / 2)}${bonus ? ' ×8' : ''}`;
    const size = cells.length === 1 ? 34 : Math.min(44 + 7 * Math.log10(points), 80);
    const half = 10 + 0.36 * size * Math.max(signed(points).length, 0.7 * multiplier.length);
    const { x, y } = middleOf(cells);
    const node = svg(
      'g',
      { class: 'points' },
      svg('rect', { class: 'plate', x: -half, y: -0.65 * size, width: 2 * half, height: 2 * size, rx: 16 }),
      svg('text', { class: 'popup', style: { 'font-size': `${size}px` } }, signed(points)),
      svg('text', { class: 'popup by', y: size * 0.85, style: { 'font-size': `${size * 0.7}px` } }, multiplier),
    );
    const [left, top] = [Math.min(Math.max(x, half), BOARD - half), Math.max(y - 20, 50)];
    void this.#flash(node, 850, (t) => `translate(${left} ${top - 45 * t}) scale(${pop(t)})`);
  }

  /**
   * Big words across the board, in place of any that are there.
   * @param {string} text
   * @param {string} colour
   * @param {number} [y]
   */
  banner(text, colour, y = BOARD / 2) {
    this.grid.over.querySelector('.banner')?.remove();
    const node = svg(
      'g',
      { class: 'banner', style: { color: colour } },
      svg('rect', { x: -BOARD / 2, y: -48, width: BOARD, height: 96 }),
      svg('path', { d: `M${-BOARD / 2}-48h${BOARD}m0 96h${-BOARD}` }),
      svg('text', {}, text),
    );
    void this.#flash(node, 800, (t) => `translate(${BOARD / 2} ${y}) scale(1 ${pop(t)})`);
  }

  /** @param {number} wave */
  combo(wave) {
    this.grid.over.querySelector('.combo')?.remove();
    const plate = svg('rect', { class: 'plate', x: -190, y: -38, width: 380, height: 76, rx: 38 });
    const node = svg('g', { class: 'combo' }, plate, svg('text', { class: 'popup' }, `Combo ${wave}`));
    void this.#flash(node, 700, (t) => `translate(${BOARD / 2} 30) scale(${pop(t)})`);
  }

  /**
   * A ring that spreads from a cell.
   * @param {string} cell
   * @param {string} colour
   */
  ripple(cell, colour) {
    if (this.grid.host.motion.still) return;
    const { x, y } = middleOf([cell]);
    const node = svg('circle', { r: 50, fill: 'none', stroke: colour, 'stroke-width': 5 });
    void this.#flash(node, 450, (t) => `translate(${x} ${y}) scale(${0.8 + 2 * ease.out(t)})`);
  }

  /**
   * Chips that fly from pieces, in their colours.
   * @param {string[]} cells
   */
  sparks(cells) {
    if (this.grid.host.motion.still) return;
    const each = Math.min(Math.ceil(MOST_SPARKS / cells.length), 7);
    for (const cell of cells) {
      const piece = this.grid.at(cell) ?? '';
      const { x, y } = middleOf([cell]);
      const chips = Array.from({ length: each }, () => {
        const [angle, reach] = [Math.random() * 2 * Math.PI, 25 + Math.random() * 35];
        return `M${reach * Math.cos(angle)} ${reach * Math.sin(angle)}l5 5-5 5-5-5z`;
      });
      const node = svg('path', { d: chips.join(''), fill: POWER_UPS[piece]?.glow ?? colourOf(piece).light });
      void this.#flash(node, 450, (t) => `translate(${x} ${y + 30 * t * t}) scale(${0.5 + 1.6 * ease.out(t)})`);
    }
  }

  /**
   * Shows a drawing for a while. With reduced motion it stands as it would halfway.
   * @param {SVGElement} node
   * @param {number} ms
   * @param {(t: number) => string} transform
   */
  async #flash(node, ms, transform) {
    const { motion } = this.grid.host;
    /** @param {number} t */
    const draw = (t) => set(node, { transform: transform(t), opacity: Math.min(1, 4 * (1 - t)) });
    this.grid.over.append(set(draw(0.5), { 'aria-hidden': 'true' }));
    await (motion.still ? motion.wait(ms) : motion.tween(ms, draw, ease.steady));
    node.remove();
  }
}

/**
 * A scale that springs to 1 early in a flash.
 * @param {number} t
 */
function pop(t) {
  const early = Math.min(t * 6, 1);
  return 0.4 + 0.6 * early + 0.35 * Math.sin(early * Math.PI);
}

/** @param {string[]} cells */
function middleOf(cells) {
  const points = cells.map(pointOf);
  /** @type {(axis: 'x' | 'y') => number} */
  const mean = (axis) => (points.reduce((sum, point) => sum + point[axis], 0) / points.length + 0.5) * CELL;
  return { x: mean('x'), y: mean('y') };
}
