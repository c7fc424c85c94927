// Using the Button: the prompt for the panel to change into, and then for the one to be changed.

import { button, fill, html, ring } from '../../lib/kit.js';
import { BUTTON, everyOne } from './inputs.js';

/** @import { Grid } from '../../lib/kit.js' */

/**
 * @param {Grid} grid
 * @param {string} sign A colour or a shape.
 * @returns {string[]} The plain panels that have it.
 */
export function cellsWith(grid, sign) {
  return grid.cells.filter((cell) => /^[A-D]\d$/.test(grid.at(cell) ?? '') && grid.at(cell)?.includes(sign));
}

export class Prompt {
  /** @type {string | null} The use of the Button that is hinted. */
  #hinted = null;
  /** @type {'c' | 's' | null} The layer to be changed, while the prompt is open. */
  #layer = null;
  /** @type {string | null} The colour or shape to change into. */
  #into = null;
  #question = html('p', { role: 'status' });
  #other = button('', () => this.open(this.#layer === 's' ? 'c' : 's'));
  element = html(
    'div',
    { class: 'prompt', role: 'group', 'aria-label': 'The Button', hidden: true },
    this.#question,
    this.#other,
    button('Cancel', () => this.close()),
  );

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  get isOpen() {
    return this.#layer !== null;
  }

  /** @returns {'c' | 's' | null} The layer that the hint would change. */
  get hintedLayer() {
    return this.#hinted ? (/\d/.test(this.#hinted) ? 's' : 'c') : null;
  }

  /** @param {string | null} input A use of the Button, whose next tap is ringed as the prompt goes on. */
  guide(input) {
    this.#hinted = input;
  }

  /** @param {'c' | 's'} layer */
  open(layer) {
    [this.#layer, this.#into] = [layer, null];
    this.element.hidden = false;
    this.#other.textContent = layer === 's' ? 'Colours' : 'Shapes';
    this.#other.ariaLabel = `${this.#other.textContent} instead`;
    this.#ask(`Pick the ${layer === 's' ? 'shape' : 'colour'} to `, html('b', {}, 'change into'), '.');
  }

  close() {
    if (this.element.contains(document.activeElement)) this.grid.element.focus({ preventScroll: true });
    if (this.isOpen) {
      this.grid.host.say('');
      this.grid.mark('hint', []);
      this.#hinted = null;
    }
    [this.#layer, this.#into] = [null, null];
    this.element.hidden = true;
    this.grid.mark('chosen', []);
  }

  /** @param {string} cell */
  pick(cell) {
    const { host } = this.grid;
    const [sign, into] = [this.#signAt(cell), this.#into];
    if (!sign) return host.say('Pick a plain panel: not the Wild or the Button.');
    if (sign === into) return host.say(`Pick something other than ${everyOne(into)}.`);
    if (into) {
      this.close();
      return void host.send(`${sign}to${into}`);
    }
    this.#into = sign;
    this.#ask('Now pick what ', html('b', {}, `becomes ${everyOne(sign)}`), '.');
  }

  /** @param {...(string | Node)} words */
  #ask(...words) {
    const { grid } = this;
    const chosen = this.#into ? cellsWith(grid, this.#into) : grid.cells.filter((cell) => grid.at(cell) === BUTTON);
    fill(this.#question, ...words);
    grid.mark('chosen', chosen.map(ring));
    if (this.#hinted) grid.mark('hint', cellsWith(grid, this.#hinted.charAt(this.#into ? 0 : 3)).map(ring));
    grid.host.say('');
  }

  /**
   * @param {string} cell
   * @returns {string | null} A plain panel's colour or shape, whichever is being changed.
   */
  #signAt(cell) {
    const piece = this.grid.at(cell) ?? '';
    return /^[A-D]\d$/.test(piece) ? piece.charAt(this.#layer === 'c' ? 0 : 1) : null;
  }
}
