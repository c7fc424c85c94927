// The line that is in the hand: one layer of it or both, anywhere between its cells.

import { Belt, ease, outline } from '../../lib/kit.js';
import { drawColour, drawShape } from './panels.js';

/** @import { Grid } from '../../lib/kit.js' */
/** @import { Layer } from './inputs.js' */

export class Slider {
  /** How far the line has slid, in cells to the right or down. */
  distance = 0;
  /** @type {{belt: Belt, layer: Layer, slides: ((distance: number) => void)[]} | null} */
  #lifted = null;
  /** Counts movements, so that a later one takes over from one that is under way. */
  #movement = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /**
   * Picks up a line, unless that is what is in the hand already.
   * @param {string} line
   * @param {Layer} layer
   */
  lift(line, layer) {
    if (this.#lifted?.belt.line === line && this.#lifted.layer === layer) return;
    this.drop();
    const belt = new Belt(this.grid, line);
    const colours = belt.layer((cell) => drawColour(this.grid.at(cell) ?? ''));
    const shapes = belt.layer((cell) => drawShape(this.grid.at(cell) ?? ''));
    this.grid.mark('dragged', [outline(belt.cells)]);
    this.#lifted = { belt, layer, slides: { c: [colours], s: [shapes], b: [colours, shapes] }[layer] };
  }

  /** @param {number} distance */
  slide(distance) {
    this.#movement += 1;
    this.#draw(distance);
  }

  /**
   * @param {number} distance
   * @returns {Promise<boolean>} False if something else has moved the line meanwhile.
   */
  async glide(distance) {
    const [from, movement] = [this.distance, (this.#movement += 1)];
    const draw = (/** @type {number} */ t) => movement === this.#movement && this.#draw(from + (distance - from) * t);
    if (distance !== from) await this.grid.host.motion.tween(230 * Math.abs(distance - from) ** 0.6, draw, ease.out);
    return movement === this.#movement;
  }

  /** Lets the line sink back to where it was picked up. */
  async putBack() {
    const length = this.#lifted?.belt.cells.length ?? 1;
    if (await this.glide(Math.round(this.distance / length) * length)) this.drop();
  }

  drop() {
    this.#lifted?.belt.drop();
    this.#lifted = null;
    this.grid.mark('dragged', []);
    this.slide(0);
  }

  /** @param {number} distance */
  #draw(distance) {
    this.distance = distance;
    for (const slide of this.#lifted?.slides ?? []) slide(distance);
  }
}
