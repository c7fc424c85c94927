// Carp on the screen.

import { arrow, ease, html, lineCells, outline, pointOf, readPosition, set, signed } from '../../lib/kit.js';
import { Board } from './board.js';
import { Inspector, Shelf, Ticket, bonusesOf } from './cards.js';
import { Controls, ROLL_MS } from './controls.js';
import { furniture } from './room.js';
import { MOST_ROLLS, readRoll } from './rules.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */

/** @implements {View} */
export class CarpView {
  #shelf = new Shelf();
  #inspector = new Inspector();
  #ticket = new Ticket();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.board = new Board(host, (cube) => this.#inspector.show(cube));
    const { grid } = this.board;
    this.grid = grid;
    this.controls = host.kind === 'replay' ? null : new Controls(this.board);
    if (!this.controls) {
      for (const type of /** @type {const} */ (['pointermove', 'pointerdown']))
        grid.element.addEventListener(type, (event) =>
          this.board.point(grid.cellOf(grid.locate(event)) ?? this.board.cursor.cell),
        );
    }
    const banner = html('p', { class: 'banner' }, 'Preview: rolls are free');
    host.root.append(
      html(
        'div',
        { class: 'showroom spread' },
        html('div', { class: 'cabinet' }, grid.element, banner),
        html(
          'div',
          { class: 'aside' },
          this.#inspector.element,
          this.controls?.toggle,
          this.#ticket.element,
          furniture(),
        ),
        this.#shelf.element,
      ),
    );
  }

  /** @param {string} position */
  show(position) {
    const { rows, fields } = readPosition(position);
    const events = this.host.steps.flatMap((step) => step.events);
    this.board.fill(rows);
    this.#shelf.show(fields.queue?.match(/\w+/g) ?? [], Number(fields.left));
    this.#ticket.show(events.findLast(({ type }) => type === 'clear'));
    this.#count(position);
    this.controls?.reset();
  }

  /** @param {string} position */
  #count(position) {
    const rolls = Number(readPosition(position).fields.turn);
    this.host.bar.figure('Rolls', `${rolls} / ${MOST_ROLLS}`, rolls >= MOST_ROLLS - 50 ? 'warning' : null);
  }

  /** @param {Step} step */
  async play({ input, events, position }) {
    this.#count(position);
    for (const event of events) await this.#animate(event, input);
    await this.controls?.stuck.pace;
  }

  /**
   * @param {GameEvent} event
   * @param {string} input
   */
  async #animate(event, input) {
    const { board, grid, host } = this;
    const haste = this.controls?.haste ?? 1;
    switch (event.type) {
      case 'roll':
        host.bar.score += event.points;
        return board.roll(input, event.pieces, this.controls?.stuck.rolling ? 0 : ROLL_MS * haste);
      case 'clear':
        return this.#clear(event, haste);
      case 'fall':
        if (event.moves.length > 0) await grid.move(event.moves, 240 * haste, ease.in);
        return board.refresh();
      case 'refill':
        await grid.enter(fromAbove(event.pieces), 280 * haste, ease.in);
        return board.refresh();
      case 'advance':
        return this.#shelf.advance(event.queue, event.left, host.motion, 260 * haste);
      case 'freeze':
        return this.#freeze(event, haste);
    }
  }

  /**
   * @param {GameEvent} clear
   * @param {number} haste
   */
  async #clear(clear, haste) {
    const { grid, host } = this;
    const { cells, points } = clear;
    grid.mark('made', [outline(cells)]);
    await host.motion.wait(380 * haste);
    grid.mark('made', []);
    host.bar.score += points;
    this.#ticket.show(clear);
    void grid.popup(cells, signed(points), { ms: 1100, rise: 24 });
    const call = bonusesOf(clear).join(', ');
    if (call) {
      const low = cells.every((/** @type {string} */ cell) => pointOf(cell).y >= 2);
      void grid.popup(low ? ['c1', 'd2'] : ['c6', 'd6'], call, { ms: 1400, rise: 12, kind: 'call' });
    }
    await grid.remove(cells, 240 * haste);
    this.board.refresh();
  }

  /**
   * @param {GameEvent} freeze
   * @param {number} haste
   */
  async #freeze({ cell, piece }, haste) {
    this.grid.put(cell, piece);
    const glaze = /** @type {SVGElement} */ (this.grid.node(cell)?.querySelector('.cube > use'));
    await this.host.motion.tween(450 * haste, (t) => set(glaze, { opacity: t, transform: `scale(${1.8 - 0.8 * t})` }));
    this.board.refresh();
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.map((cube) => cube ?? '.').join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    if (!input) return this.grid.mark('hint', []);
    // A hint is for the real board.
    this.controls?.endPreview();
    const { line, sign } = readRoll(input);
    const cells = lineCells(this.grid, line);
    if (sign < 0) cells.reverse();
    const arrows = [0, 2, 4].map((index) => arrow(cells[index] ?? '', cells[index + 1] ?? ''));
    this.grid.mark('hint', [outline(cells), ...arrows]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.controls?.key(event) ?? false;
  }

  changed() {
    this.controls?.changed();
  }
}

/**
 * Stacks each column's new cubes above the board.
 * @param {{cell: string, piece: string}[]} pieces
 */
function fromAbove(pieces) {
  return pieces.map((piece) => {
    const { x, y } = pointOf(piece.cell);
    return { ...piece, from: { x, y: y - pieces.filter(({ cell }) => pointOf(cell).x === x).length } };
  });
}
