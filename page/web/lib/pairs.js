// Choosing two cells of a grid: by two clicks or taps, by a drag from one to the other, or by the keyboard.

import { Cursor, isPress } from './cursor.js';
import { ring } from './marks.js';

/** @import { Grid } from './grid.js' */
/** @import { Point } from './text.js' */

/**
 * @typedef {object} PairRules
 * @property {(first: string, second: string) => boolean} fits Whether the second cell makes a pair. If not, it is selected instead.
 * @property {(first: string, second: string) => unknown} chosen
 * @property {(cell: string) => boolean} [selectable] By default, any cell that holds a piece.
 * @property {(cell: string | null) => void} [selected] Is told of each change.
 * @property {(cell: string) => void} [refused] Is told of a press on a cell that cannot be selected.
 * @property {boolean} [swipes] A drag takes the neighbour that it heads for, however short, long or crooked it is.
 */

/** How far, in cells, a pointer must travel before it drags. */
const DRAG = 0.75;
const SWIPE = 0.45;

export class Pairs {
  /** @type {string | null} */
  selection = null;
  /** @type {Point | null} */
  #pressed = null;
  /** Whether the press would make a pair with the selection. It does only if it turns out to be a tap. */
  #completes = false;

  /**
   * @param {Grid} grid
   * @param {PairRules} rules
   */
  constructor(grid, rules) {
    this.grid = grid;
    this.rules = rules;
    this.cursor = new Cursor(grid);
    grid.element.addEventListener('pointerdown', (event) => this.#press(event));
    grid.element.addEventListener('pointermove', (event) => this.#drag(event));
    grid.element.addEventListener('pointerup', () => (this.#pressed = null));
    grid.onTap((cell) => this.#completes && this.#pick(cell));
  }

  /** @param {string | null} cell */
  select(cell) {
    this.selection = cell;
    this.grid.mark('selection', cell ? [ring(cell)] : []);
    this.rules.selected?.(cell);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it took the key.
   */
  key(event) {
    if (!isPress(event)) return this.cursor.key(event);
    this.cursor.moveTo(this.cursor.cell);
    this.#pick(this.cursor.cell);
    if (this.selection) this.grid.host.announce(`${this.selection} selected`);
    return true;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.grid.locate(event);
    const cell = this.grid.cellOf(point);
    [this.#pressed, this.#completes] = [null, false];
    if (!cell || event.button !== 0 || !this.grid.host.ready) return;
    this.cursor.moveTo(cell, false);
    this.#pressed = point;
    this.#completes = this.selection !== null && this.selection !== cell && this.rules.fits(this.selection, cell);
    if (!this.#completes) this.#pick(cell);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, point] = [this.#pressed, this.grid.locate(event)];
    if (!from || !event.buttons || !this.grid.host.ready) return;
    const [x, y, { swipes }] = [point.x - from.x, point.y - from.y, this.rules];
    if (Math.hypot(x, y) < (swipes ? SWIPE : DRAG)) return;
    const ahead =
      Math.abs(x) > Math.abs(y) ? { x: from.x + Math.sign(x), y: from.y } : { x: from.x, y: from.y + Math.sign(y) };
    const [first, second] = [this.grid.cellOf(from), this.grid.cellOf(swipes ? ahead : point)];
    if (!first || !second || first === second || !this.#selectable(first) || !this.rules.fits(first, second)) return;
    this.#choose(first, second);
  }

  /** @param {string} cell */
  #pick(cell) {
    const first = this.selection;
    if (first === cell) this.select(null);
    else if (first && this.rules.fits(first, cell)) this.#choose(first, cell);
    else if (this.#selectable(cell)) this.select(cell);
    else this.rules.refused?.(cell);
  }

  /** @param {string} cell */
  #selectable(cell) {
    return this.rules.selectable?.(cell) ?? this.grid.at(cell) !== null;
  }

  /**
   * @param {string} first
   * @param {string} second
   */
  #choose(first, second) {
    [this.#pressed, this.#completes] = [null, false];
    this.select(null);
    this.rules.chosen(first, second);
  }
}
