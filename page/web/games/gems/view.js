// Gems on the screen.

import {
  Grid,
  Pairs,
  adjacent,
  ease,
  exchange,
  html,
  place,
  pointOf,
  readPosition,
  set,
  signed,
} from '../../lib/kit.js';
import { blast, shatter, twinkles } from './effects.js';
import { drawGem, gemsOf, nameOf } from './stones.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */
/** @typedef {{cell: string, piece: string}} Placed */

export const MOVES = 20;

/** @type {(mode: string) => number} */
export const targetOf = (mode) => (mode === 'special' ? 2000 : 1500);

const MS = { swap: 200, clear: 250, fall: 300, shuffle: 500 };
const SHUFFLING = 'No moves! Shuffling…';

/** @implements {View} */
export class GemsView {
  #meter = html('div', { class: 'meter', 'aria-hidden': 'true' }, html('i'));

  /** @param {Host} host */
  constructor(host) {
    const rows = gemsOf(readPosition(host.start).rows);
    this.host = host;
    this.grid = new Grid(host, {
      columns: rows[0]?.length ?? 1,
      rows: rows.length,
      margin: 16,
      label: 'The board. Arrows move. Enter selects a gem, and Enter on a neighbour swaps them.',
      draw: drawGem,
      describe: nameOf,
    });
    this.pairs = new Pairs(this.grid, {
      swipes: true,
      fits: adjacent,
      chosen: (first, second) => host.send(`${first}-${second}`),
      selected: (cell) => {
        for (const each of this.grid.cells) this.grid.node(each)?.classList.toggle('held', each === cell);
      },
    });
    if (!host.motion.still) this.grid.over.append(twinkles(this.grid));
    host.root.append(this.#meter, this.grid.element);
  }

  /** @param {number} score */
  #showScore(score) {
    const { bar, mode } = this.host;
    const target = targetOf(mode);
    bar.score = score;
    bar.figure('Target', String(target), score >= target ? 'good' : null);
    set(this.#meter, { 'data-full': score >= target, style: { '--share': String(Math.min(score / target, 1)) } });
  }

  /** @param {string} position */
  #showMoves(position) {
    const left = MOVES - Number(readPosition(position).fields.turn);
    this.host.bar.figure('Moves left', left, left <= 3 ? 'warning' : null);
  }

  /** @param {string} position */
  show(position) {
    const { rows, fields } = readPosition(position);
    this.grid.fill(gemsOf(rows));
    this.pairs.select(null);
    this.#showScore(Number(fields.score));
    this.#showMoves(position);
  }

  /** @param {Step} step */
  async play({ events, position }) {
    const { grid } = this;
    /** @type {string[]} */
    let swapped = [];
    let falling = Promise.resolve();
    this.pairs.select(null);
    for (const event of events) {
      if (event.type === 'bounce') {
        await grid.swap(event.cells, MS.swap);
        await grid.swap(event.cells, MS.swap);
        this.host.say('That swap lines up nothing. It costs no move.');
      } else if (event.type === 'swap') {
        swapped = event.cells;
        await grid.swap(swapped, MS.swap);
        this.#showMoves(position);
      } else if (event.type === 'clear') await this.#clear(event, event.step === 1 ? swapped : []);
      else if (event.type === 'fall') falling = grid.move(event.moves, MS.fall, ease.steady);
      else if (event.type === 'refill') await Promise.all([falling, this.#refill(event.pieces)]);
      else await this.#shuffle(event.pieces);
    }
  }

  /**
   * @param {GameEvent} event
   * @param {string[]} swapped
   */
  async #clear({ step, points, runs, blast_points: blasted, cells, fired, earned }, swapped) {
    const { grid, host } = this;
    /** @type {Set<string>} */
    const loose = new Set(cells);
    const kind = step > 1 ? 'doubled' : '';
    for (const run of runs) {
      void grid.popup(run.cells, signed(run.points), { kind });
      for (const cell of run.cells) loose.delete(cell);
    }
    if (blasted > 0) void grid.popup([...loose], signed(blasted), { kind: `${kind} blasted` });
    if (step > 1) host.say(`Cascade of ${step}: double points!`);
    for (const gem of [...fired, ...this.#setOff(swapped)]) blast(grid, gem, cells);
    shatter(grid, cells);
    await grid.remove(cells, MS.clear);
    for (const { cell, piece } of earned) grid.put(cell, piece);
    this.#showScore(host.bar.score + points);
  }

  /**
   * @param {string[]} swapped
   * @returns {Placed[]} The blasts that picture a swap's own effect, for which the events name no gem.
   */
  #setOff(swapped) {
    const gems = swapped.map((cell) => ({ cell, piece: this.grid.at(cell) ?? '' }));
    if (gems.some(({ piece }) => piece === '*')) return gems.filter(({ piece }) => piece === '*');
    if (gems.some(({ piece }) => piece.length === 1)) return [];
    return gems.flatMap(({ cell, piece }) => ['h', 'v'].map((way) => ({ cell, piece: piece[0] + way })));
  }

  /** @param {Placed[]} pieces */
  #refill(pieces) {
    const entering = pieces.map(({ cell, piece }) => {
      const { x, y } = pointOf(cell);
      const drop = pieces.filter((other) => pointOf(other.cell).x === x).length;
      return { cell, piece, from: { x, y: y - drop } };
    });
    return this.grid.enter(entering, MS.fall, ease.steady);
  }

  /**
   * The gems whirl into the middle, and the new board comes out of it.
   * @param {Placed[]} pieces
   */
  async #shuffle(pieces) {
    const { grid, host } = this;
    const middle = { x: (grid.columns - 1) / 2, y: (grid.rows - 1) / 2 };
    const banner = host.root.appendChild(html('p', { class: 'banner', 'aria-hidden': 'true' }, SHUFFLING));
    host.say(SHUFFLING);
    /** @param {number} t */
    const whirl = (t) => {
      const [cos, sin] = [Math.cos(2 * t) * (1 - t), Math.sin(2 * t) * (1 - t)];
      for (const cell of grid.cells) {
        const [node, x, y] = [grid.node(cell), pointOf(cell).x - middle.x, pointOf(cell).y - middle.y];
        if (node) place(node, { x: middle.x + x * cos - y * sin, y: middle.y + x * sin + y * cos }, 1 - t);
      }
    };
    await host.motion.tween(MS.shuffle * 0.7, whirl, ease.in);
    const entering = pieces.map((piece) => ({ ...piece, from: middle }));
    await grid.enter(entering, MS.shuffle * 0.3, ease.out);
    banner.remove();
    host.say(`${SHUFFLING} It costs no move.`);
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.map((gem) => gem ?? '.').join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    const [first, second] = input?.split(/[-@]/) ?? [];
    this.grid.mark('hint', first && second ? exchange(first, second) : []);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.pairs.key(event);
  }
}
