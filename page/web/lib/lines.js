// The rows and columns of a grid, and dragging along them. A line is named as in a cell: `4` is a row, `c` a column.

/** @import { Grid } from './grid.js' */
/** @import { Point } from './text.js' */

/**
 * @param {string} line
 * @returns {boolean}
 */
export function isRow(line) {
  return /^\d/.test(line);
}

/**
 * @param {string} line
 * @returns {string} As in `row 4` or `column c`.
 */
export function lineName(line) {
  return `${isRow(line) ? 'row' : 'column'} ${line}`;
}

/**
 * @param {string} cell
 * @param {Point} way
 * @returns {string} The cell's row if the way is more across than up or down, and else its column.
 */
export function lineThrough(cell, way) {
  return Math.abs(way.x) > Math.abs(way.y) ? cell.slice(1) : cell.charAt(0);
}

/**
 * @param {Grid} grid
 * @param {string} line
 * @returns {string[]} Its cells, from the left or the top.
 */
export function lineCells(grid, line) {
  return grid.cells.filter((cell) => cell.charAt(0) === line || cell.slice(1) === line);
}

/**
 * @typedef {object} Drag
 * @property {string} cell Where it began.
 * @property {string | null} line Null until the pointer has set off, so at the end of a click or a tap.
 * @property {number} distance To the right or down, in cells and their fractions. It may lead off the board.
 * @property {number} buttons All that have been down, as in `MouseEvent.buttons`. A finger is 1.
 */

/**
 * @typedef {object} DragRules
 * @property {(cell: string, event: PointerEvent) => boolean} begin Whether a drag may begin with this press.
 * @property {(drag: Drag & {line: string}) => void} move Before it changes lines, a drag comes back to distance 0.
 * @property {(drag: Drag) => void} [end] The last button or the finger has been lifted.
 * @property {() => void} [cancelled] It has ended in any other way.
 */

/** This near to its start, in cells, a drag has not yet chosen between the row and the column. */
const SLACK = 0.25;

export class LineDrag {
  /** @type {(Drag & {pointer: number, from: Point}) | null} */
  #drag = null;
  /** Whether the latest press began a drag. Its menu may be asked for on release, far from the board. */
  #ours = false;

  /**
   * @param {Grid} grid
   * @param {DragRules} rules
   */
  constructor(grid, rules) {
    const { signal } = grid.host;
    this.grid = grid;
    this.rules = rules;
    grid.element.addEventListener('pointerdown', (event) => this.#press(event));
    // Chromium takes a quick drag for a fling, even where nothing scrolls, and spends the next tap on stopping it.
    grid.element.addEventListener('touchmove', (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
    document.addEventListener('pointerdown', () => (this.#ours = this.active), { signal });
    document.addEventListener('keydown', () => (this.#ours = this.active), { signal });
    document.addEventListener('contextmenu', (event) => this.#ours && event.preventDefault(), { signal });
    document.addEventListener('pointermove', (event) => this.#move(event), { signal });
    document.addEventListener('pointerup', (event) => this.#release(event), { signal });
    document.addEventListener('pointercancel', (event) => this.#owns(event) && this.cancel(), { signal });
  }

  get active() {
    return this.#drag !== null;
  }

  /** Ends any drag. The pointer does nothing more until it is pressed again. */
  cancel() {
    if (!this.#drag) return;
    this.#drag = null;
    this.rules.cancelled?.();
  }

  /** @param {PointerEvent} event */
  #owns(event) {
    return this.#drag?.pointer === event.pointerId;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return;
    this.cancel();
    const from = this.grid.locate(event);
    const cell = this.grid.cellOf(from);
    if (cell && this.rules.begin(cell, event))
      this.#drag = { cell, line: null, distance: 0, buttons: event.buttons, pointer: event.pointerId, from };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag || !this.#owns(event)) return;
    if (event.buttons === 0) return this.cancel();
    // A second mouse button has no `pointerdown` of its own: it comes as a move.
    drag.buttons |= event.buttons;
    const point = this.grid.locate(event);
    const way = { x: point.x - drag.from.x, y: point.y - drag.from.y };
    const along = (/** @type {string} */ line) => (isRow(line) ? way.x : way.y);
    const nearest = lineThrough(drag.cell, way);
    if ((!drag.line || Math.abs(along(drag.line)) < SLACK) && Math.abs(along(nearest)) >= SLACK) {
      if (drag.line) this.rules.move({ ...drag, line: drag.line, distance: 0 });
      drag.line = nearest;
    }
    if (!drag.line || !this.active) return;
    drag.distance = along(drag.line);
    this.rules.move({ ...drag, line: drag.line });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (!drag || !this.#owns(event)) return;
    this.#drag = null;
    this.rules.end?.(drag);
  }
}
