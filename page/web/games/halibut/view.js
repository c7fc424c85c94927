// Halibut on the screen.

import {
  CELL,
  Grid,
  arrow,
  ease,
  html,
  isRow,
  lineCells,
  outline,
  pointOf,
  readPosition,
  ring,
  signed,
  svg,
} from '../../lib/kit.js';
import { Bolt } from './bolt.js';
import { paletteOf } from './cloth.js';
import { Controls } from './controls.js';
import { BUTTON, LAYERS, SIDE, describePiece, piecesOf, readShift } from './inputs.js';
import { TAPE, notions, tapes } from './notions.js';
import { drawPiece } from './panels.js';
import { cellsWith } from './prompt.js';
import { Slider } from './slider.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */
/** @import { Layer } from './inputs.js' */

/** @typedef {{cell: string, piece: string}} Placed */

/** @implements {View} */
export class HalibutView {
  #bolt = new Bolt();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.grid = new Grid(host, {
      columns: SIDE,
      rows: SIDE,
      margin: TAPE,
      coordinates: false,
      pixels: 80,
      label: 'The board. Arrows move. F picks up or puts down the shapes, V the colours, and R both.',
      draw: drawPiece,
      describe: describePiece,
    });
    this.grid.under.append(tapes());
    this.slider = new Slider(this.grid);
    this.controls = host.kind === 'replay' ? null : new Controls(this.grid, this.slider);
    const parts = [...notions(), this.grid.element, this.#bolt.element, this.controls?.element];
    host.root.append(html('div', { class: 'bench spread', style: paletteOf(host.start) }, parts));
  }

  /** @param {string} position */
  show(position) {
    const { rows, fields } = readPosition(position);
    this.controls?.cancel();
    this.slider.drop();
    this.grid.fill(piecesOf(rows));
    this.#bolt.show(Number(fields.cleared));
    this.#count(position);
  }

  /** @param {string} position */
  #count(position) {
    const turn = Number(readPosition(position).fields.turn);
    this.host.bar.figure('Moves', turn >= 150 ? `${turn}/200` : turn, turn >= 180 ? 'warning' : null);
    this.host.bar.figure('Next move', -1 - Math.floor((turn + 1) / 10));
  }

  /** @param {Step} step */
  async play({ events, position }) {
    this.#count(position);
    for (const event of events) {
      this.host.bar.score -= event.cost ?? 0;
      await this.#animate(event);
    }
  }

  /** @param {GameEvent} event */
  async #animate(event) {
    if (event.type === 'shift') return this.#shift(event);
    if (event.type === 'button') return this.#change(event);
    if (event.type === 'clear') return this.#clear(event);
    if (event.type === 'refill') return this.grid.enter(fromEdges(event.pieces), 300, ease.out);
    if (event.moves.length > 0) await this.grid.move(event.moves, 220, event.type === 'fall' ? ease.in : ease.smooth);
  }

  /** @param {GameEvent} event */
  async #shift({ layer: name, line, distance, moves }) {
    const { grid, slider } = this;
    const layer = /** @type {Layer} */ (name.charAt(0));
    // A line that the player has dragged goes on from where it is; any other takes the shorter way round.
    slider.lift(line, layer);
    await slider.glide(distance + Math.round((slider.distance - distance) / SIDE) * SIDE);
    slider.drop();
    /** @type {Placed[]} */
    const after = moves.map((/** @type {{from: string, to: string}} */ { from, to }) => {
      const [colour, shape] = [grid.at(layer === 's' ? to : from), grid.at(layer === 'c' ? to : from)];
      return { cell: to, piece: `${colour?.[0]}${shape?.[1]}` };
    });
    for (const { cell, piece } of after) grid.put(cell, piece);
  }

  /** @param {GameEvent} event */
  async #change({ cell, pieces }) {
    await this.grid.remove([cell], 220);
    await this.grid.enter(pieces, 380, ease.out);
  }

  /** @param {GameEvent} event */
  async #clear({ wave, points, factor, patches, cells, cleared }) {
    const { grid, host } = this;
    if (patches.length === 0) return;
    grid.mark(
      'sewn',
      patches.map((/** @type {{cells: string[]}} */ patch) => outline(patch.cells)),
    );
    await host.motion.wait(wave === 0 ? 420 : 300);
    grid.mark('sewn', []);
    const names = [wave > 0 && 'Cascade', factor > 1 && `Combo ×${factor}`].filter(Boolean).join(' ');
    const call = `${names && `${names}: `}${signed(points)}`;
    void grid.popup(cells, call, { ms: 1100, rise: 20, kind: wave > 0 ? 'cascade' : '' });
    host.bar.score += points;
    const before = this.#bolt.cleared;
    const unroll = (/** @type {number} */ t) => this.#bolt.show(before + (cleared - before) * t);
    await Promise.all([grid.remove(cells, 260), host.motion.tween(260, unroll)]);
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.map((piece) => piece ?? '..').join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    this.grid.mark('hint', input ? this.#pointOut(input) : []);
    this.controls?.prompt.guide(input && !readShift(input) ? input : null);
  }

  /**
   * @param {string} input
   * @returns {SVGElement[]}
   */
  #pointOut(input) {
    const { grid } = this;
    const shift = readShift(input);
    if (!shift) {
      // The Button is pressed first, and then the panel to change into. The prompt rings the rest in its turn.
      const pin = grid.cells.find((cell) => grid.at(cell) === BUTTON) ?? 'a1';
      return [ring(pin), ...cellsWith(grid, input.charAt(3)).map(ring), tag('First, twice', pin.charAt(0), pin)];
    }
    const { layer, line, distance } = shift;
    const cells = lineCells(grid, line);
    const first = 3 - Math.trunc(distance / 2);
    const [from = '', to = ''] = [cells[first], cells[first + distance]];
    return [outline(cells), ring(from), arrow(from, to), tag(`${LAYERS[layer]} by ${Math.abs(distance)}`, line, from)];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.controls?.key(event) ?? false;
  }

  changed() {
    if (!this.host.ready) this.controls?.cancel();
  }
}

/**
 * A label beside a line's cell, on the side that has room.
 * @param {string} text
 * @param {string} line
 * @param {string} cell
 * @returns {SVGElement}
 */
function tag(text, line, cell) {
  const [{ x, y }, width] = [pointOf(cell), text.length * 16 + 24];
  const [across, down] = isRow(line) ? [0, y > 0 ? -80 : 80] : [(x > 3 ? -1 : 1) * (width / 2 + 60), 0];
  return svg(
    'g',
    { class: 'tag', transform: `translate(${(x + 0.5) * CELL + across} ${(y + 0.5) * CELL + down})` },
    svg('rect', { x: -width / 2, y: -22, width, height: 44, rx: 10 }),
    svg('text', {}, text),
  );
}

/**
 * Gives each new piece its start beyond the nearer of the top and right edges, so that no two paths cross.
 * @param {Placed[]} pieces
 */
function fromEdges(pieces) {
  const holes = pieces.map((piece) => ({ ...piece, ...pointOf(piece.cell) }));
  const above = holes.filter(({ x, y }) => x + y < SIDE);
  const beside = holes.filter(({ x, y }) => x + y >= SIDE);
  return [
    ...above.map((it) => ({ ...it, from: { x: it.x, y: it.y - above.filter(({ x }) => x === it.x).length } })),
    ...beside.map((it) => ({ ...it, from: { x: it.x + beside.filter(({ y }) => y === it.y).length, y: it.y } })),
  ];
}
