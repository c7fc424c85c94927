// The layout of a How to Play.

import { html, svg } from './dom.js';
import { CELL, place } from './grid.js';

/** @import { Child } from './dom.js' */

/**
 * A few pieces, as a picture.
 * @param {(string | null)[][]} rows
 * @param {(piece: string) => SVGElement | SVGElement[]} draw
 * @param {SVGElement[]} [marks] As from `arrow` or `outline`.
 * @returns {SVGSVGElement}
 */
export function sample(rows, draw, marks = []) {
  const pieces = rows.flatMap((row, y) =>
    row.flatMap((piece, x) => {
      if (piece === null) return [];
      const node = svg('g', {}, draw(piece));
      place(node, { x, y });
      return [node];
    }),
  );
  const viewBox = `-8 -8 ${(rows[0]?.length ?? 0) * CELL + 16} ${rows.length * CELL + 16}`;
  return svg(
    'svg',
    { class: 'sample', viewBox, 'aria-hidden': 'true' },
    pieces,
    marks.length > 0 && svg('g', { class: 'marks' }, svg('g', { class: 'hint' }, marks)),
  );
}

/**
 * @param {{picture?: Element, title: string, text: Child}[]} points
 * @param {[keys: string, action: string][]} controls
 * @returns {HTMLElement}
 */
export function lesson(points, controls) {
  const items = points.map(({ picture, title, text }) =>
    html(
      'li',
      {},
      picture && html('div', { class: 'figure' }, picture),
      html('div', {}, html('h3', {}, title), html('p', {}, text)),
    ),
  );
  return html('div', { class: 'lesson' }, html('ol', {}, items), html('h3', {}, 'Controls'), facts(controls));
}

/**
 * Labels with their values, a pair to a line.
 * @param {[label: string, value: Child][]} lines
 * @returns {HTMLElement}
 */
export function facts(lines) {
  return html(
    'dl',
    { class: 'facts' },
    lines.map(([label, value]) => html('div', {}, html('dt', {}, label), html('dd', {}, value))),
  );
}
