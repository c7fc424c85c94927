// A row or column on the move: what leaves one end comes in at the other.

import { set, svg } from './dom.js';
import { CELL, place } from './grid.js';
import { isRow, lineCells } from './lines.js';
import { pointOf } from './text.js';

/** @import { Grid } from './grid.js' */

/** It is only a picture: the line's pieces stay on their cells, hidden, until it is dropped. */
export class Belt {
  #element;
  #hidden;

  /**
   * @param {Grid} grid
   * @param {string} line
   */
  constructor(grid, line) {
    this.line = line;
    this.cells = lineCells(grid, line);
    this.#hidden = this.cells.flatMap((cell) => grid.node(cell) ?? []);
    for (const node of this.#hidden) set(node, { visibility: 'hidden' });
    // An inner `svg` cuts off the line's two ends, and leaves its sides free.
    const [width, height] = [grid.columns * CELL, grid.rows * CELL];
    const box = isRow(line)
      ? { x: 0, y: -CELL, width, height: height + 2 * CELL }
      : { x: -CELL, y: 0, width: width + 2 * CELL, height };
    this.#element = grid.lifted.appendChild(
      svg('svg', { class: 'belt', ...box, viewBox: Object.values(box).join(' ') }),
    );
  }

  /**
   * Adds a layer above the others.
   * @param {(cell: string, index: number) => SVGElement | SVGElement[]} draw Is called twice for each cell.
   * @returns {(distance: number) => void} Slides the layer to so many cells right of its start, or below it.
   */
  layer(draw) {
    const { length } = this.cells;
    const [across, down] = isRow(this.line) ? [1, 0] : [0, 1];
    const nodes = [-length, 0].flatMap((lap) =>
      this.cells.map((cell, index) => {
        const [node, { x, y }] = [svg('g', {}, draw(cell, index)), pointOf(cell)];
        place(node, { x: x + lap * across, y: y + lap * down });
        return node;
      }),
    );
    const layer = this.#element.appendChild(svg('g', {}, nodes));
    return (distance) => {
      const offset = (((distance % length) + length) % length) * CELL;
      set(layer, { transform: `translate(${offset * across} ${offset * down})` });
    };
  }

  drop() {
    this.#element.remove();
    for (const node of this.#hidden.splice(0)) set(node, { visibility: null });
  }
}
