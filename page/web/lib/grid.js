// A board of cells in SVG, with a piece on each that can be moved, removed and brought in.

import { pointerIn, set, svg } from './dom.js';
import { ease } from './motion.js';
import { cellAt, pointOf } from './text.js';

/** @import { Easing } from './motion.js' */
/** @import { Point } from './text.js' */
/** @import { Host } from './types.js' */

/** A cell's side, in the SVG's units. A piece is drawn around the origin, from -50 to 50. */
export const CELL = 100;

/**
 * @typedef {object} GridOptions
 * @property {number} columns
 * @property {number} rows
 * @property {string} label Names the board and its keys, for a screen reader.
 * @property {(piece: string) => SVGElement | SVGElement[]} draw
 * @property {(piece: string | null, cell: string) => string} describe A cell's content in words.
 * @property {number} [margin] Room around the cells, in the SVG's units.
 * @property {boolean} [coordinates] False leaves out the letters and numbers along the top and the left.
 * @property {number} [pixels] A cell's side on the screen, where there is room.
 */

/** @typedef {{from: string, to: string}} Move */

/** A press that slips less than this, in cells, is still a tap, even across a cell's edge. */
const SLIP = 0.45;

let grids = 0;

export class Grid {
  /** @type {Map<string, SVGGElement>} */
  #nodes = new Map();
  #pieces = svg('g', { class: 'pieces' });
  #marks = svg('g', { class: 'marks' });
  /** For a view's own drawing, below the pieces and above them. */
  under = svg('g');
  over = svg('g', { class: 'over' });
  /** For pieces on the move: above the others, and below the marks. */
  lifted = svg('g', { 'pointer-events': 'none' });

  /**
   * Makes `element`, which the view then puts into its root.
   * @param {Host} host
   * @param {GridOptions} options
   */
  constructor(host, options) {
    const { columns, rows, margin = 10, pixels = 70, coordinates = true } = options;
    this.host = host;
    this.options = options;
    this.columns = columns;
    this.rows = rows;
    /** All cells, in reading order. */
    this.cells = Array.from({ length: columns * rows }, (_, index) =>
      cellAt(index % columns, Math.floor(index / columns)),
    );
    // The coordinates grow with the board's cells, so that they can be read wherever it fills a phone's width.
    const lettering = coordinates ? Math.max(columns, rows, 6) * 3.7 : 0;
    const gutter = coordinates ? lettering * 1.5 + (margin > lettering ? margin - 12 : 0) : 0;
    const corner = -Math.max(gutter, margin);
    const [width, height] = [columns * CELL + margin - corner, rows * CELL + margin - corner];
    const clip = `grid-${(grids += 1)}`;
    const squares = this.cells.map((cell) => {
      const { x, y } = pointOf(cell);
      return svg('rect', {
        'data-cell': cell,
        class: (x + y) % 2 ? 'odd' : 'even',
        x: x * CELL,
        y: y * CELL,
        width: CELL,
        height: CELL,
      });
    });
    const watched = host.kind === 'replay';
    this.element = svg(
      'svg',
      {
        class: 'grid',
        viewBox: `${corner} ${corner} ${width} ${height}`,
        role: watched ? 'img' : 'application',
        tabindex: watched ? null : 0,
        'aria-label': watched ? 'The board' : options.label,
        style: { '--widest': `${(width * pixels) / CELL}px`, '--aspect': String(width / height) },
      },
      svg('clipPath', { id: clip }, svg('rect', { width: columns * CELL, height: rows * CELL })),
      svg('rect', { class: 'frame', x: corner, y: corner, width, height, rx: 18 }),
      coordinates && drawCoordinates(columns, rows, corner + lettering * 0.8, lettering),
      svg('g', { class: 'cells' }, squares),
      this.under,
      set(this.#pieces, { 'clip-path': `url(#${clip})` }),
      this.lifted,
      this.#marks,
      this.over,
    );
  }

  /**
   * @param {Point} point
   * @returns {string | null} The cell that a point lies in, if it is on the board.
   */
  cellOf({ x, y }) {
    const inside = x >= 0 && y >= 0 && x < this.columns && y < this.rows;
    return inside ? cellAt(Math.floor(x), Math.floor(y)) : null;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point} Where the pointer is, in cells and their fractions.
   */
  locate(event) {
    const { x, y } = pointerIn(this.element, event);
    return { x: x / CELL, y: y / CELL };
  }

  /**
   * Listens for clicks and taps: a press on a cell while the page is ready, and its release there.
   * @param {(cell: string, event: PointerEvent) => unknown} listener
   */
  onTap(listener) {
    /** @type {{point: Point, pointer: number} | null} */
    let pressed = null;
    this.element.addEventListener('pointerdown', (event) => {
      pressed = event.button === 0 && this.host.ready ? { point: this.locate(event), pointer: event.pointerId } : null;
    });
    // The first click that a board sees may be the second half of a double click on the button that opened it.
    this.element.addEventListener('mousedown', (event) => event.detail > 1 && (pressed = null), { once: true });
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (pressed?.pointer !== event.pointerId) return;
      const [from, to] = [pressed.point, this.locate(event)];
      const cell = this.cellOf(from);
      pressed = null;
      const stayed = cell === this.cellOf(to) || Math.hypot(to.x - from.x, to.y - from.y) < SLIP;
      if (cell && stayed && event.type === 'pointerup' && this.host.ready) listener(cell, event);
    };
    document.addEventListener('pointerup', release, { signal: this.host.signal });
    document.addEventListener('pointercancel', release, { signal: this.host.signal });
  }

  /**
   * @param {string} cell
   * @returns {string | null}
   */
  at(cell) {
    return this.#nodes.get(cell)?.dataset.piece ?? null;
  }

  /**
   * @param {string} cell
   * @returns {SVGGElement | undefined} The drawing of a cell's piece.
   */
  node(cell) {
    return this.#nodes.get(cell);
  }

  /**
   * Puts a piece on a cell at once, or with null empties it.
   * @param {string} cell
   * @param {string | null} piece
   */
  put(cell, piece) {
    this.#nodes.get(cell)?.remove();
    this.#nodes.delete(cell);
    if (piece === null) return;
    const node = svg('g', { 'data-piece': piece }, this.options.draw(piece));
    this.#nodes.set(cell, this.#pieces.appendChild(node));
    place(node, pointOf(cell));
  }

  /** @param {(string | null)[][]} rows Every cell's piece. */
  fill(rows) {
    this.cells.forEach((cell, index) =>
      this.put(cell, rows[Math.floor(index / this.columns)]?.[index % this.columns] ?? null),
    );
  }

  /**
   * Reads the board off the drawing itself, by where each piece stands.
   * @returns {(string | null)[][]}
   */
  read() {
    /** @type {(string | null)[][]} */
    const rows = Array.from({ length: this.rows }, () => Array.from({ length: this.columns }, () => null));
    for (const node of /** @type {Iterable<SVGGElement>} */ (this.#pieces.children)) {
      const { e, f } = node.transform.baseVal.getItem(0).matrix;
      const [row, x] = [rows[f / CELL - 0.5], e / CELL - 0.5];
      // Two pieces on one cell must not pass for one.
      if (row && x in row) row[x] = (row[x] ?? '') + node.dataset.piece;
    }
    return rows;
  }

  /**
   * Moves pieces, all at once.
   * @param {Move[]} moves
   * @param {number} ms
   * @param {Easing} [easing]
   * @returns {Promise<void>}
   */
  move(moves, ms, easing) {
    const moving = moves.flatMap(({ from, to }) => {
      const node = this.#nodes.get(from);
      this.#nodes.delete(from);
      return node ? [{ node, to, start: pointOf(from) }] : [];
    });
    for (const { node, to } of moving) {
      this.put(to, null);
      this.#nodes.set(to, node);
    }
    return this.#glide(moving, ms, easing);
  }

  /**
   * @param {string[]} cells Two, whose pieces change places.
   * @param {number} ms
   * @returns {Promise<void>}
   */
  swap([one = '', other = ''], ms) {
    return this.move(
      [
        { from: one, to: other },
        { from: other, to: one },
      ],
      ms,
    );
  }

  /**
   * Brings in new pieces. Each comes from the point `from`, which may be off the board, or else grows in place.
   * @param {{cell: string, piece: string, from?: Point}[]} pieces
   * @param {number} ms
   * @param {Easing} [easing]
   * @returns {Promise<void>}
   */
  enter(pieces, ms, easing) {
    const entering = pieces.flatMap(({ cell, piece, from }) => {
      this.put(cell, piece);
      const node = this.#nodes.get(cell);
      return node ? [{ node, to: cell, start: from }] : [];
    });
    return this.#glide(entering, ms, easing);
  }

  /**
   * Shrinks pieces away.
   * @param {string[]} cells
   * @param {number} ms
   */
  async remove(cells, ms) {
    const leaving = cells.flatMap((cell) => {
      const node = this.#nodes.get(cell);
      this.#nodes.delete(cell);
      return node ? [{ node, point: pointOf(cell) }] : [];
    });
    await this.host.motion.tween(ms, (t) => leaving.forEach(({ node, point }) => place(node, point, 1 - t)), ease.in);
    for (const { node } of leaving) node.remove();
  }

  /**
   * @param {{node: SVGGElement, to: string, start: Point | undefined}[]} pieces
   * @param {number} ms
   * @param {Easing} [easing]
   */
  #glide(pieces, ms, easing) {
    /** @param {number} t */
    const draw = (t) => {
      for (const { node, to, start } of pieces) {
        const end = pointOf(to);
        if (start) place(node, { x: end.x + (start.x - end.x) * (1 - t), y: end.y + (start.y - end.y) * (1 - t) });
        else place(node, end, t);
      }
    };
    return this.host.motion.tween(ms, draw, easing);
  }

  /**
   * Shows a drawing above the pieces, in place of the last of that name, which is also its class.
   * @param {string} name
   * @param {SVGElement[]} parts
   */
  mark(name, parts) {
    this.#marks.querySelector(`:scope > .${name}`)?.remove();
    if (parts.length > 0) this.#marks.append(svg('g', { class: name }, parts));
  }

  /**
   * Lets a text rise from the middle of some cells and fade. Nothing need wait for it.
   * @param {string[]} cells
   * @param {string} text
   * @param {{ms?: number, rise?: number, kind?: string}} [how] `rise` is in pixels of the screen, and `kind` a class.
   */
  async popup(cells, text, { ms = 500, rise = 20, kind = '' } = {}) {
    const { motion } = this.host;
    const points = cells.map(pointOf);
    /** @type {(axis: 'x' | 'y') => number} */
    const middle = (axis) => (points.reduce((sum, point) => sum + point[axis], 0) / points.length + 0.5) * CELL;
    const node = this.over.appendChild(svg('text', { class: `popup ${kind}`, 'aria-hidden': 'true' }, text));
    const half = Math.min(node.getComputedTextLength(), this.columns * CELL) / 2;
    const [x, y] = [Math.min(Math.max(middle('x'), half), this.columns * CELL - half), middle('y')];
    const height = rise / (this.element.getScreenCTM()?.a || 1);
    set(node, { x, y });
    if (motion.still) await motion.wait(ms);
    else
      await motion.tween(ms, (t) => set(node, { y: y - height * t, opacity: Math.min(1, 4 * (1 - t)) }), ease.steady);
    node.remove();
  }
}

/**
 * @param {number} columns
 * @param {number} rows
 * @param {number} offset Of their middles, from the cells' top and left edges.
 * @param {number} size
 */
function drawCoordinates(columns, rows, offset, size) {
  const letters = Array.from({ length: columns }, (_, x) =>
    svg('text', { x: (x + 0.5) * CELL, y: offset }, cellAt(x, 0).charAt(0)),
  );
  const numbers = Array.from({ length: rows }, (_, y) => svg('text', { x: offset, y: (y + 0.5) * CELL }, y + 1));
  return svg('g', { class: 'coordinates', 'font-size': size, 'aria-hidden': 'true' }, letters, numbers);
}

/**
 * Stands a piece's drawing on a cell, or between cells.
 * @param {SVGElement} node
 * @param {Point} point
 * @param {number} [scale]
 */
export function place(node, { x, y }, scale = 1) {
  node.setAttribute(
    'transform',
    `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})${scale === 1 ? '' : ` scale(${scale})`}`,
  );
}
