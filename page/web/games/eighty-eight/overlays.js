// What is drawn over pieces to point them out.

import { CELL, outline, pointOf, svg } from '../../lib/kit.js';
import { line } from './blocks.js';

/**
 * A frame around a swap, with a small sign on the seam so that both numbers stay legible.
 * @param {string[]} swap
 * @returns {SVGElement[]}
 */
export function drawSwap(swap) {
  const [a, b] = swap.map(pointOf);
  const transform = `translate(${((a.x + b.x + 1) * CELL) / 2} ${((a.y + b.y + 1) * CELL) / 2}) rotate(${a.x === b.x ? 90 : 0})`;
  return [
    outline(swap),
    svg(
      'g',
      { transform },
      svg('circle', { r: 25, fill: '#fff', stroke: '#080316', 'stroke-width': 4 }),
      line('M-15 0H15M-7-9-16 0-7 9M7-9 16 0 7 9', '#080316', 5),
    ),
  ];
}

/**
 * Shade over all of the board but some cells.
 * @param {string[]} cells
 * @returns {SVGElement}
 */
export function drawSpotlight(cells) {
  const holes = cells.map(pointOf).map(({ x, y }) => `M${x * CELL} ${y * CELL}v${CELL}h${CELL}v${-CELL}z`);
  return svg('path', { d: `M0 0H${8 * CELL}V${8 * CELL}H0z${holes.join('')}`, fill: '#08031673' });
}

/**
 * Ice over a block that a stasis holds.
 * @param {string} cell
 */
export function drawHeld(cell) {
  const { x, y } = pointOf(cell);
  return svg(
    'g',
    { 'data-held': cell, transform: `translate(${x * CELL} ${y * CELL})` },
    svg('rect', { class: 'ice', x: 3, y: 3, width: 94, height: 94, rx: 12 }),
    line('M12 34 34 12M12 19 19 12M70 88 88 70', '#fff', 5),
  );
}

/**
 * A numbered band around the two cells of a swap made in a stasis.
 * @param {string[]} swap In reading order.
 * @param {number} index
 */
export function drawMoved(swap, index) {
  const [a, b] = swap.map(pointOf);
  const [width, height] = [(b.x - a.x + 1) * CELL, (b.y - a.y + 1) * CELL];
  const band = { x: 3, y: 3, width: width - 6, height: height - 6, rx: 16 };
  return svg(
    'g',
    { 'data-moved': swap.join('-'), transform: `translate(${a.x * CELL} ${a.y * CELL})` },
    svg('rect', { class: 'halo', ...band }),
    svg('rect', { class: 'line', ...band }),
    svg('circle', { cx: width / 2, cy: height / 2, r: 19 }),
    svg('text', { x: width / 2, y: height / 2 }, index + 1),
  );
}
