// Choosing a switch, a slide or a wait. What may go where is read from the server's list of inputs.

import { Pairs, arrow, button, exchange, isPress, outline, pointOf, ring, set, untimed } from '../../lib/kit.js';
import { target } from './overlay.js';
import { CENTRE, isBend } from './pieces.js';

/** @import { Grid } from '../../lib/kit.js' */

export class Controls {
  wait = button('Wait', () => this.grid.host.send('wait'), { class: 'wait', hidden: true });

  /**
   * @param {Grid} grid
   * @param {(cell: string) => boolean} isLocked
   */
  constructor(grid, isLocked) {
    this.grid = grid;
    this.isLocked = isLocked;
    this.pairs = new Pairs(grid, {
      fits: (first, second) => this.#inputFor(first, second) !== undefined,
      chosen: (first, second) => grid.host.send(this.#inputFor(first, second) ?? ''),
      selectable: (cell) => this.#partners(cell).length > 0,
      refused: (cell) => grid.host.say(this.#whyFixed(cell)),
      selected: (cell) => this.#showChoices(cell),
    });
  }

  /**
   * @param {string} cell
   * @returns {string[]} The cells of its piece: two, for the bend.
   */
  #whole(cell) {
    const { grid } = this;
    return isBend(grid.at(cell)) ? grid.cells.filter((each) => isBend(grid.at(each))) : [cell];
  }

  /**
   * @param {string} cell
   * @returns {{input: string, cell: string}[]} The inputs that move its piece, each with the other cell that it names.
   */
  #partners(cell) {
    const own = this.#whole(cell);
    return this.grid.host.scene.legal.flatMap((input) => {
      const [first = '', second = ''] = input.split('-');
      if (own.includes(first)) return [{ input, cell: second }];
      return own.includes(second) ? [{ input, cell: first }] : [];
    });
  }

  /**
   * @param {string} first
   * @param {string} second
   */
  #inputFor(first, second) {
    const other = this.#whole(second);
    return this.#partners(first).find(({ cell }) => other.includes(cell))?.input;
  }

  /** @param {string | null} cell */
  #showChoices(cell) {
    const { grid } = this;
    grid.mark('targets', cell ? this.#partners(cell).map((partner) => target(partner.cell)) : []);
    if (cell && isBend(grid.at(cell))) grid.mark('selection', [outline(this.#whole(cell))]);
  }

  /** @param {string} cell */
  #whyFixed(cell) {
    if (this.#mustWait) return 'The planks block every move. Wait, and a nail goes in.';
    if (!this.grid.at(cell)) return 'Nothing goes into the hole.';
    if (this.isLocked(cell)) return 'That piece is locked in a plank.';
    return cell === CENTRE ? 'The central square cannot be moved.' : 'That piece has no free place to go to.';
  }

  get #mustWait() {
    return this.grid.host.scene.legal.includes('wait');
  }

  update() {
    const { element, host } = this.grid;
    const offered = this.#mustWait && host.kind !== 'replay';
    if (!offered && document.activeElement === this.wait) element.focus({ preventScroll: true });
    set(this.wait, { hidden: !offered, 'aria-disabled': !host.ready && 'true' });
  }

  /** @param {string | null} input */
  mark(input) {
    const [first, second] = untimed(input ?? '').split('-');
    this.wait.classList.toggle('hinted', first === 'wait');
    this.grid.mark('hint', first && second ? this.#picture(first, second) : []);
  }

  /**
   * @param {string} first
   * @param {string} second
   */
  #picture(first, second) {
    if (pointOf(first).x !== pointOf(second).x) return exchange(first, second);
    const [half, piece] = isBend(this.grid.at(first)) ? [first, second] : [second, first];
    return [outline(this.#whole(half)), ring(piece), arrow(half, piece)];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it took the key.
   */
  key(event) {
    if (!this.#mustWait || !isPress(event)) return this.pairs.key(event);
    void this.grid.host.send('wait');
    return true;
  }
}
