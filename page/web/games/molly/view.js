// Molly on the screen.

import { Grid, ease, fill, html, number, pointOf, readPosition, signed, svg } from '../../lib/kit.js';
import { MOVES, MOVE_COST, PLANKS, SWITCHES, placeOf, readBooks } from './books.js';
import { Controls } from './controls.js';
import { centralSign, clamp, highlight, shavings } from './overlay.js';
import { CENTRE, drawPiece, nameOf, piecesOf, spell } from './pieces.js';
import { Rack } from './rack.js';
import { drawClutter } from './tools.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */
/** @import { Central, Plank } from './books.js' */

/** @type {(one: Plank, other: Plank) => boolean} */
const overlap = (one, other) => one.cells.some((cell) => other.cells.includes(cell));

/** @type {(plank: Plank) => number} */
const order = ({ cells: [first = 'a1'] }) => pointOf(first).y * 7 + pointOf(first).x;

/** @implements {View} */
export class MollyView {
  #rack = new Rack();
  #clamps = svg('g');
  #sign = svg('g', { class: 'sign' });
  #sum = html('p', { class: 'sum' });
  /** @type {Plank[]} */
  #planks = [];
  /** @type {string[]} What has been said of the move under way. */
  #news = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.grid = new Grid(host, {
      columns: 7,
      rows: 5,
      margin: 16,
      pixels: 84,
      label: 'The board. Arrows move. Enter selects a piece, and Enter on a diagonal neighbour switches them.',
      draw: drawPiece,
      describe: (piece, cell) => `${nameOf(piece)}${this.#isLocked(cell) ? ', locked' : ''}`,
    });
    this.controls = new Controls(this.grid, (cell) => this.#isLocked(cell));
    this.grid.lifted.append(this.#clamps, this.#sign);
    const work = html('div', { class: 'work' }, this.grid.element, this.controls.wait);
    host.root.append(html('div', { class: 'bench spread' }, work, this.#rack.element, this.#sum, drawClutter()));
  }

  /** @param {string} cell */
  #isLocked(cell) {
    return this.#planks.some(({ cells }) => cells.includes(cell));
  }

  /** @param {Plank[]} planks */
  #showPlanks(planks) {
    this.#planks = planks.toSorted((a, b) => order(a) - order(b));
    fill(this.#clamps, this.#planks.map(clamp));
    for (const cell of this.grid.cells) this.grid.node(cell)?.classList.toggle('locked', this.#isLocked(cell));
    this.#rack.showPlanks(this.#planks);
  }

  /** @param {Central} central */
  #showCentral(central) {
    fill(this.#sign, centralSign(central));
    this.#rack.showCentral(central);
  }

  /** @param {string} position */
  #showBooks(position) {
    const { bar, mode } = this.host;
    const { open, central, made, moves, value, total } = readBooks(position, mode);
    this.#showPlanks(open);
    this.#showCentral(central);
    bar.figure('Planks', `${made}/${PLANKS}`, made === PLANKS - 1 ? 'warning' : null);
    bar.figure('Moves', `${moves}/${MOVES}`, moves >= MOVES - 10 ? 'warning' : null);
    const sum = `Planks ${number(value)} − moves ${number(moves * MOVE_COST)} = `;
    fill(this.#sum, sum, html('b', {}, number(total)), central.percent !== 0 && `, then ${signed(central.percent)}%`);
  }

  /** @param {string} position */
  show(position) {
    const { grid } = this;
    grid.fill(piecesOf(readPosition(position).rows));
    if (grid.at(CENTRE)) grid.put(CENTRE, `${grid.at(CENTRE)}#`);
    this.controls.pairs.select(null);
    this.#showBooks(position);
  }

  /** @param {Step} step */
  async play({ events, position }) {
    this.#news = [];
    this.controls.pairs.select(null);
    for (const event of events) await this.#animate(event);
    this.#showBooks(position);
  }

  /** @param {string} text */
  #tell(text) {
    this.#news.push(text);
    this.host.say(this.#news.join(' '));
  }

  /** @param {GameEvent} event */
  async #animate(event) {
    const { type, plank, percent } = event;
    switch (type) {
      case 'switch':
      case 'slide':
      case 'wait':
        return this.#move(event.moves ?? []);
      case 'made':
      case 'extended':
      case 'merged':
        return this.#lock(event);
      case 'completed':
        return this.#complete(plank, event.emptied);
      case 'refill':
        return this.grid.enter(event.pieces, 260, ease.out);
      case 'central_appeared':
        this.#tell('The central square is here: build a plank through it.');
        await this.grid.enter([{ cell: CENTRE, piece: `${event.pieces[0].piece}#` }], 300, ease.out);
        return highlight(this.grid, [CENTRE], 350);
      case 'central_disturbed':
        return this.#showCentral({ state: 'free', percent: 0, left: SWITCHES - event.switches });
      case 'central_used':
        return this.#dismiss('used', percent, `The central square adds ${percent}% to your score.`);
      case 'central_wasted':
        return this.#dismiss('wasted', percent, `The central square is wasted: ${signed(percent)}%.`);
      case 'central_cleared':
        await this.#dismiss('cleared', 0, 'The central square clears for nothing, and its plank gets four new nails.');
        return this.#replace(plank);
    }
  }

  /** @param {{from: string, to: string}[]} moves */
  async #move(moves) {
    const { grid, host } = this;
    // Drawn last, the moving pieces pass over the others.
    for (const { from } of moves) {
      const node = grid.node(from);
      node?.parentNode?.append(node);
    }
    await Promise.all([grid.move(moves, 240), this.#rack.drive(host.motion)]);
    this.#showPlanks(this.#planks.map((plank) => ({ ...plank, nails: plank.nails - 1 })));
  }

  /** @param {Plank} plank */
  #replace(plank) {
    this.#showPlanks([...this.#planks.filter((other) => !overlap(other, plank)), plank]);
  }

  /** @param {GameEvent} event */
  async #lock({ type, plank }) {
    const what = { made: 'A plank of', extended: 'Extended to', merged: 'Two planks joined:' }[type];
    this.#tell(`${what} ${plank.pieces} pieces${plank.turned ? ', doubled by the bend' : ''}.`);
    await highlight(this.grid, plank.cells, 420);
    this.#replace(plank);
  }

  /**
   * @param {Plank} plank
   * @param {string[]} emptied
   */
  async #complete(plank, emptied) {
    const { grid } = this;
    this.#tell(`${placeOf(plank)} completed, for ${number(plank.value)}.`);
    await highlight(grid, plank.cells, 260);
    this.#showPlanks(this.#planks.filter((other) => !overlap(other, plank)));
    void shavings(grid, emptied);
    void grid.popup(plank.cells, number(plank.value), { ms: 1100, rise: 24 });
    await grid.remove(emptied, 320);
  }

  /**
   * @param {Central['state']} state
   * @param {number} percent
   * @param {string} news
   */
  async #dismiss(state, percent, news) {
    this.#tell(news);
    fill(this.#sign);
    await this.grid.remove([CENTRE], 300);
    this.#showCentral({ state, percent, left: 0 });
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.map(spell).join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    this.controls.mark(input);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.controls.key(event);
  }

  changed() {
    this.controls.update();
  }
}
