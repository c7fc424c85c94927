// The keyboard's place on a grid.

import { ring } from './marks.js';
import { cellAt, pointOf } from './text.js';

/** @import { Grid } from './grid.js' */
/** @import { Point } from './text.js' */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it is a key that does what a click would.
 */
export function isPress(event) {
  return event.key === 'Enter' || event.key === ' ';
}

export class Cursor {
  cell = 'a1';
  shown = false;

  /**
   * @param {Grid} grid
   * @param {{wraps?: boolean, always?: boolean}} [options] Unless `always`, it shows only while the keyboard is used.
   */
  constructor(grid, { wraps = false, always = false } = {}) {
    this.grid = grid;
    this.wraps = wraps;
    this.always = always;
    this.moveTo(this.cell, false);
  }

  /**
   * @param {string} cell
   * @param {boolean} [byKey]
   */
  moveTo(cell, byKey = true) {
    const { grid } = this;
    this.cell = cell;
    this.shown = byKey || this.always;
    grid.mark('cursor', this.shown ? [ring(cell)] : []);
    if (byKey) grid.host.announce(`${cell}: ${grid.options.describe(grid.at(cell), cell)}`);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was an arrow key, which has moved the cursor.
   */
  key(event) {
    const step = ARROWS[event.key];
    if (!step) return false;
    const { columns, rows } = this.grid;
    const { x, y } = pointOf(this.cell);
    const next = this.wraps
      ? cellAt((x + step.x + columns) % columns, (y + step.y + rows) % rows)
      : this.grid.cellOf({ x: x + step.x, y: y + step.y });
    this.moveTo(next ?? this.cell);
    return true;
  }
}
