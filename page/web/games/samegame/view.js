// SameGame on the screen.

import {
  CELL,
  Cursor,
  Grid,
  cellAt,
  counted,
  ease,
  fill,
  html,
  isPress,
  outline,
  pointOf,
  readPosition,
  sample,
  signed,
  svg,
} from '../../lib/kit.js';
import { COLOURS, blocksOf, drawBlock } from './blocks.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */

/** @implements {View} */
export class SameGameView {
  #left = html('ul', { class: 'left', 'aria-label': 'Blocks left' });
  #worth = html('p', { class: 'worth' });
  /** @type {string[]} The group that is pointed at. */
  #group = [];
  /** @type {string | null} The cell under the mouse. */
  #hovered = null;

  /** @param {Host} host */
  constructor(host) {
    const { rows } = readPosition(host.start);
    this.host = host;
    this.grid = new Grid(host, {
      columns: rows[0]?.length ?? 1,
      rows: rows.length,
      pixels: 48,
      margin: 14,
      label: 'The board. Arrows move, and Enter removes a group.',
      draw: drawBlock,
      describe: (block, cell) =>
        block ? `${COLOURS[block]?.name}, ${worth(this.#groupAt(cell)) || 'alone'}` : 'empty',
    });
    this.cursor = new Cursor(this.grid);
    host.root.append(this.grid.element, html('div', { class: 'ledger' }, this.#left, this.#worth));
    this.#listen(this.grid.element);
  }

  /** @param {SVGSVGElement} board */
  #listen(board) {
    const { grid } = this;
    board.addEventListener(
      'pointermove',
      (event) => event.pointerType === 'mouse' && this.#hover(grid.cellOf(grid.locate(event))),
    );
    board.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && this.#hover(null));
    grid.onTap((cell, event) => {
      this.cursor.moveTo(cell, false);
      // A finger cannot hover, and covers a small block: its first tap shows the group.
      if (event.pointerType === 'mouse' || this.#group.includes(cell)) this.#remove(cell);
      else this.#point(cell, ' Tap again to remove it.');
    });
  }

  /** @param {string | null} cell */
  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    if (this.host.ready) this.#point(cell);
  }

  /**
   * @param {string | null} cell
   * @param {string} [advice]
   */
  #point(cell, advice = '') {
    this.#group = cell ? this.#groupAt(cell) : [];
    this.grid.mark('group', this.#group.length > 0 ? [outline(this.#group)] : []);
    this.#worth.textContent = this.#group.length > 0 ? `${worth(this.#group)}.${advice}` : '';
  }

  /** @param {string} cell */
  #remove(cell) {
    if (this.#groupAt(cell).length > 0) void this.host.send(cell);
    else if (this.grid.at(cell)) this.host.say('A block on its own cannot be removed.');
  }

  /**
   * @param {string} cell
   * @returns {string[]} Empty unless the cell is in a group.
   */
  #groupAt(cell) {
    const colour = this.grid.at(cell);
    const group = new Set(colour ? [cell] : []);
    for (const member of group) {
      const { x, y } = pointOf(member);
      for (const next of [cellAt(x - 1, y), cellAt(x + 1, y), cellAt(x, y - 1), cellAt(x, y + 1)])
        if (this.grid.at(next) === colour) group.add(next);
    }
    return group.size > 1 ? [...group] : [];
  }

  /** @param {string} position */
  #count(position) {
    this.host.bar.figure('Moves', Number(readPosition(position).fields.turn));
    const blocks = this.grid.cells.map((cell) => this.grid.at(cell));
    const items = Object.entries(COLOURS).map(([colour, { name }]) =>
      html(
        'li',
        {},
        sample([[colour]], drawBlock),
        html('span', { class: 'unseen' }, `${name} `),
        blocks.filter((block) => block === colour).length,
      ),
    );
    fill(this.#left, items);
  }

  /** @param {string} position */
  show(position) {
    this.grid.fill(blocksOf(readPosition(position).rows));
    this.#point(null);
    this.#count(position);
  }

  /** @param {Step} step */
  async play({ events, position }) {
    this.#point(null);
    for (const event of events) await this.#animate(event);
    this.#count(position);
    if (this.host.kind !== 'replay') this.#point(this.cursor.shown ? this.cursor.cell : this.#hovered);
  }

  /** @param {GameEvent} event */
  async #animate(event) {
    const { grid, host } = this;
    if (event.type === 'fall') return grid.move(event.moves, 170, ease.in);
    if (event.type === 'slide') return grid.move(event.moves, 190);
    if (event.points !== 0) void grid.popup(event.cells ?? grid.cells, signed(event.points), { ms: 800, rise: 30 });
    if (event.type === 'remove') await grid.remove(event.cells, 150);
    host.bar.score += event.points;
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.map((block) => block ?? '.').join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    const group = input ? this.#groupAt(input) : [];
    const squares = this.grid.cells.filter((cell) => !group.includes(cell)).map(pointOf);
    const veil = svg('path', {
      class: 'veil',
      d: squares.map(({ x, y }) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`).join(''),
    });
    this.grid.mark('hint', input ? [veil, outline(group)] : []);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (isPress(event)) {
      this.cursor.moveTo(this.cursor.cell);
      this.#remove(this.cursor.cell);
    } else if (this.cursor.key(event)) this.#point(this.cursor.cell);
    else return false;
    return true;
  }
}

/** @param {string[]} group */
function worth({ length }) {
  return length > 0 ? `${length} blocks: ${counted((length - 2) ** 2, 'point')}` : '';
}
