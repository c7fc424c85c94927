// The cabinet of cubes: its lines rolling, its locks, and the current cube.

import { Belt, CELL, Cursor, Grid, cellAt, lineCells, lineName, outline, ring, set, svg } from '../../lib/kit.js';
import { Cube, drawCube } from './cube.js';
import { MATERIALS } from './materials.js';
import { SIDE, WAYS, cubesOf, facesOf, isFrozen, readRoll, tipped, valueOf } from './rules.js';

/** @import { Host } from '../../lib/types.js' */

const MARGIN = 34;
const EDGE = SIDE * CELL;

/** @param {string | null} cube */
function describeCube(cube) {
  if (cube === null) return 'empty';
  return `${isFrozen(cube) ? 'frozen ' : ''}${MATERIALS[facesOf(cube)[0] ?? '']?.name}, value ${valueOf(cube)}`;
}

/** Each line, with the places of its name and its padlock on the frame, and the rails of ice along its sides. */
const LINES = Array.from({ length: SIDE }, (_, index) => {
  const [column = '', row = ''] = cellAt(index, index);
  const [along, near, far] = [(index + 0.5) * CELL, -MARGIN / 2 - 1, EDGE + MARGIN / 2];
  return [
    {
      line: row,
      name: { x: near, y: along },
      lock: `${far} ${along}`,
      rails: `M0 ${index * CELL}H${EDGE}m0 ${CELL}H0`,
    },
    {
      line: column,
      name: { x: along, y: near - 1 },
      lock: `${along} ${far}`,
      rails: `M${index * CELL} 0V${EDGE}m${CELL} 0V0`,
    },
  ];
}).flat();

export class Board {
  #locks = svg('g', { class: 'locks' });

  /**
   * @param {Host} host
   * @param {(cube: string) => void} inspect Is told of the current cube whenever that may have changed.
   */
  constructor(host, inspect) {
    this.host = host;
    this.inspect = inspect;
    this.grid = new Grid(host, {
      columns: SIDE,
      rows: SIDE,
      margin: MARGIN,
      coordinates: false,
      pixels: 84,
      label: 'The board. Arrows choose a cube. W, A, S and D roll its column or row; with Shift, as a preview.',
      draw: drawCube,
      describe: describeCube,
    });
    this.cursor = new Cursor(this.grid, { wraps: true, always: true });
    const inlay = { x: 3 - MARGIN, y: 3 - MARGIN, width: EDGE + 2 * MARGIN - 6, height: EDGE + 2 * MARGIN - 6, rx: 15 };
    const names = LINES.map(({ line, name }) => svg('text', name, line));
    this.grid.under.append(svg('g', { class: 'inlay', 'aria-hidden': 'true' }, svg('rect', inlay), names), this.#locks);
  }

  /** @param {string[]} rows */
  fill(rows) {
    this.grid.fill(cubesOf(rows));
    this.refresh();
  }

  /**
   * @param {string} cell
   * @param {boolean} [byKey]
   */
  point(cell, byKey = false) {
    this.cursor.moveTo(cell, byKey);
    this.grid.mark('refused', []);
    const cube = this.grid.at(cell);
    if (cube) this.inspect(cube);
  }

  /** Brings the locks and the current cube up to date with the cubes. */
  refresh() {
    const locks = LINES.filter(({ line }) => this.#frozenIn(line).length > 0).map(({ line, lock, rails }) =>
      svg(
        'g',
        { 'data-locked': line },
        svg('path', { class: 'rail', d: rails }),
        svg('path', { class: 'shackle', d: 'M-6-2v-4a6 6 0 0 1 12 0v4', transform: `translate(${lock})` }),
        svg('path', { class: 'padlock', d: 'M-10-2h20v14h-20zM-1.5 2h3v6h-3z', transform: `translate(${lock})` }),
      ),
    );
    this.#locks.replaceChildren(...locks);
    this.point(this.cursor.cell);
  }

  /** @param {string} line */
  #frozenIn(line) {
    return lineCells(this.grid, line).filter((cell) => isFrozen(this.grid.at(cell)));
  }

  /**
   * Shows it if a roll's line is locked.
   * @param {string} input
   * @returns {boolean} Whether it is.
   */
  refuses(input) {
    const { line } = readRoll(input);
    const frozen = this.#frozenIn(line);
    if (frozen.length === 0) return false;
    this.host.say(`A frozen cube locks ${lineName(line)}.`);
    this.grid.mark('refused', [outline(lineCells(this.grid, line)), ...frozen.map(ring)]);
    return true;
  }

  /**
   * @param {string} input
   * @returns {{cell: string, piece: string}[]} The line's cubes as a roll would leave them.
   */
  foresee(input) {
    const { way, line, sign } = readRoll(input);
    return lineCells(this.grid, line).map((cell, index, cells) => {
      const from = cells[(index - sign + SIDE) % SIDE] ?? cell;
      return { cell, piece: tipped(this.grid.at(from) ?? '', way) };
    });
  }

  /**
   * Tips a line over. The board has its new cubes from the start, under the moving picture.
   * @param {string} input
   * @param {{cell: string, piece: string}[]} pieces What the roll leaves.
   * @param {number} ms
   */
  async roll(input, pieces, ms) {
    const { grid } = this;
    const { way, line, sign } = readRoll(input);
    const cells = lineCells(grid, line);
    const before = cells.map((cell) => grid.at(cell) ?? '');
    for (const { cell, piece } of pieces) grid.put(cell, piece);
    grid.mark('refused', []);
    const carried = cells.indexOf(this.cursor.cell);
    if (carried >= 0) this.point(cells[(carried + sign + SIDE) % SIDE] ?? '');
    if (ms === 0) return;
    if (this.host.motion.still) return this.host.motion.tween(ms, () => {});

    const highlight = carried >= 0 ? grid.element.querySelector('.marks > .cursor') : null;
    const belt = new Belt(grid, line);
    /** @type {Cube[]} */
    const cubes = [];
    const slide = belt.layer((_, index) => {
      const cube = new Cube(before[index] ?? '', WAYS[way]);
      cubes.push(cube);
      return cube.element;
    });
    await this.host.motion.tween(ms, (t) => {
      const behind = (t - 1) * CELL;
      slide(sign * t);
      for (const cube of cubes) cube.tip(t);
      if (highlight instanceof SVGElement)
        set(highlight, { transform: `translate(${WAYS[way].x * behind} ${WAYS[way].y * behind})` });
    });
    belt.drop();
  }
}
