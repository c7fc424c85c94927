// Drawings that point things out on a grid. Each is a light line on a dark one, so it shows on any piece.

import { svg } from './dom.js';
import { CELL } from './grid.js';
import { cellAt, pointOf } from './text.js';

/**
 * @param {string} d
 * @returns {SVGElement}
 */
function line(d) {
  return svg('g', {}, svg('path', { d, class: 'halo' }), svg('path', { d, class: 'line' }));
}

/**
 * A frame within one cell.
 * @param {string} cell
 * @returns {SVGElement}
 */
export function ring(cell) {
  const { x, y } = pointOf(cell);
  return line(`M${x * CELL + 18} ${y * CELL + 4}h64q14 0 14 14v64q0 14-14 14h-64q-14 0-14-14v-64q0-14 14-14z`);
}

/**
 * The edge of a region of cells.
 * @param {string[]} cells
 * @returns {SVGElement}
 */
export function outline(cells) {
  const inside = new Set(cells);
  const edges = cells
    .map(pointOf)
    .flatMap(({ x, y }) => [
      !inside.has(cellAt(x, y - 1)) && `M${x * CELL} ${y * CELL}h${CELL}`,
      !inside.has(cellAt(x, y + 1)) && `M${x * CELL} ${(y + 1) * CELL}h${CELL}`,
      !inside.has(cellAt(x - 1, y)) && `M${x * CELL} ${y * CELL}v${CELL}`,
      !inside.has(cellAt(x + 1, y)) && `M${(x + 1) * CELL} ${y * CELL}v${CELL}`,
    ]);
  return line(edges.filter(Boolean).join(''));
}

/**
 * An arrow from the middle of one cell toward that of another.
 * @param {string} from
 * @param {string} to
 * @param {{both?: boolean}} [how] With `both`, it has a head at each end.
 * @returns {SVGElement}
 */
export function arrow(from, to, { both = false } = {}) {
  const [a, b] = [pointOf(from), pointOf(to)];
  const end = Math.hypot(b.x - a.x, b.y - a.y) * CELL - 16;
  const drawing = line(`M16 0H${end}m-18-16 18 16-18 16${both ? 'M34-16 16 0l18 16' : ''}`);
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  drawing.setAttribute('transform', `translate(${(a.x + 0.5) * CELL} ${(a.y + 0.5) * CELL}) rotate(${degrees})`);
  return drawing;
}

/**
 * Two cells that change places.
 * @param {string} one
 * @param {string} other
 * @returns {SVGElement[]}
 */
export function exchange(one, other) {
  return [ring(one), ring(other), arrow(one, other, { both: true })];
}
