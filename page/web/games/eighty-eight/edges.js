// The four edges: rails around the board, each with its colour, texture and number.

import { CELL, fill, html, set, svg } from '../../lib/kit.js';
import { colourOf, line, numeral, surface } from './blocks.js';
import { drawIcon, nameOf } from './pieces.js';

/** @import { Host } from '../../lib/types.js' */

/** The room that the rails need around the cells. */
export const MARGIN = 70;

/** In the order of a position, each with the way out of the board. */
export const SIDES = [
  { name: 'top', x: 0, y: -1 },
  { name: 'right', x: 1, y: 0 },
  { name: 'bottom', x: 0, y: 1 },
  { name: 'left', x: -1, y: 0 },
];

const MIDDLE = 4 * CELL;
const REACH = MIDDLE + 36;

/**
 * A rail around the origin. Its texture and number stay upright on every side.
 * @param {string} edge Spelled like a block.
 * @param {number} side
 * @param {number} length
 * @returns {SVGElement[]}
 */
export function drawRail(edge, side, length) {
  const { light, base, dark } = colourOf(edge);
  const [width, height] = side % 2 ? [40, length] : [length, 40];
  const bar = { x: -width / 2, y: -height / 2, width, height, rx: 20 };
  const plate = edge[0] === 'y' ? 'url(#eighty-eight-metal)' : base;
  const inward = 'M-66-6-54 6-42-6M42-6 54 6 66-6';
  return [
    ...surface(edge, bar),
    svg('rect', { ...bar, fill: 'none', stroke: light, 'stroke-width': 3 }),
    svg('rect', { x: -80, y: -20, width: 160, height: 40, fill: dark, transform: `rotate(${side * 90})` }),
    line(inward, light, 6, `rotate(${side * 90})`),
    svg('rect', { x: -31, y: -31, width: 62, height: 62, rx: 18, fill: plate, stroke: '#fff', 'stroke-width': 3 }),
    svg('g', { transform: 'scale(.72)' }, numeral(edge)),
  ];
}

export class Edges {
  #rails = SIDES.map(({ name }) => svg('g', { 'data-edge': name }));
  #locks = svg('g', { class: 'locks' });
  element = svg('g', { class: 'edges' }, this.#rails, this.#locks);
  /** The edges in words, for a screen reader. */
  words = html('p', { class: 'unseen' });

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {string[]} edges */
  show(edges) {
    this.#rails.forEach((rail, side) => {
      const edge = edges[side] ?? '';
      fill(set(rail, { 'data-bears': edge }), drawRail(edge, side, 2 * MIDDLE - 8));
    });
    this.#turn(1);
    this.words.textContent = `Edges: ${edges.map((edge, side) => `${SIDES[side]?.name} ${nameOf(edge)}`).join(', ')}.`;
  }

  /**
   * Rolls the rails over to their new faces.
   * @param {string[]} edges
   * @param {number} ms
   */
  async roll(edges, ms) {
    this.show(edges);
    await this.host.motion.tween(ms, (t) => this.#turn(0.1 + 0.9 * t));
  }

  /** @param {boolean} locked Whether a Color Lock bolts the corners. */
  lock(locked) {
    const ends = locked ? [MIDDLE - REACH, MIDDLE + REACH] : [];
    const corners = ends.flatMap((x) => ends.map((y) => `translate(${x} ${y}) scale(.85)`));
    fill(
      this.#locks,
      corners.map((transform) => svg('g', { transform }, drawIcon('*L'))),
    );
  }

  /** @param {number} open How much of each rail's width shows. */
  #turn(open) {
    SIDES.forEach(({ x, y }, side) => {
      const transform = `translate(${MIDDLE + x * REACH} ${MIDDLE + y * REACH}) scale(${x ? open : 1} ${y ? open : 1})`;
      this.#rails[side]?.setAttribute('transform', transform);
    });
  }
}
