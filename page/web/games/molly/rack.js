// Beside the board: the nails of each open plank, and a note on the central square.

import { counted, ease, fill, html, number, set, signed, svg } from '../../lib/kit.js';
import { NAILS, placeOf } from './books.js';
import { drawHammer } from './tools.js';

/** @import { Central, Plank } from './books.js' */

/** How far a nail goes in, in the units of its drawing. */
const DEPTH = 23;

/** @type {(index: number, depth: number) => string} */
const nailAt = (index, depth) => `translate(${19 + 27 * index} ${10 + DEPTH * depth})`;

/**
 * A batten seen from the side, with the nails that are left standing.
 * @param {number} left
 * @returns {SVGSVGElement}
 */
export function drawNails(left) {
  const nails = Array.from({ length: NAILS }, (_, index) => {
    const driven = index < NAILS - left;
    return svg(
      'g',
      { class: driven ? 'nail driven' : 'nail', transform: nailAt(index, Number(driven)) },
      svg('path', { d: 'M-2.2 2h4.4v25h-4.4zM-7.5 0q7.5-3 15 0v3h-15z' }),
      svg('path', { class: 'shine', d: 'M-.8 4v22M-5 .8h7' }),
    );
  });
  return svg(
    'svg',
    { class: 'nails', viewBox: '0 6 120 55', 'aria-hidden': 'true' },
    nails,
    svg('rect', { class: 'batten', y: 36, width: 120, height: 25, rx: 2 }),
    svg('path', { class: 'fibres', d: 'M0 41q30-3 60 0t60-1M0 48q40 4 70 0t50 1M0 56q25-3 55-1t65 0' }),
  );
}

/**
 * @param {Central} central
 * @returns {string}
 */
export function fateOf({ state, percent, left }) {
  return {
    none: '',
    coming: 'comes when the first plank completes.',
    free: `${left} ${left === 1 ? 'switch' : 'switches'} left beside it${left === 0 ? ', so one more wastes it' : ''}.`,
    locked: `in a plank, for ${signed(percent)}%.`,
    turned: 'in a turned plank, so it will clear for nothing.',
    used: `used, for ${signed(percent)}%.`,
    wasted: `wasted, for ${signed(percent)}%.`,
    cleared: 'cleared for nothing.',
  }[state];
}

export class Rack {
  #sets = html('ul', { 'aria-label': 'Open planks' });
  #note = html('p', { class: 'note' });
  element = html('div', { class: 'rack' }, this.#note, this.#sets);

  /** @param {Plank[]} planks */
  showPlanks(planks) {
    const items = planks.map((plank) =>
      html(
        'li',
        {},
        html('span', {}, placeOf(plank)),
        ' ',
        html('b', {}, number(plank.value)),
        html('span', { class: 'unseen' }, `, ${counted(plank.nails, 'nail')} left`),
        drawNails(plank.nails),
      ),
    );
    const spare = html('li', { class: 'spare' }, html('span', {}, 'No open plank'), drawNails(NAILS));
    fill(this.#sets, items.length > 0 ? items : spare);
  }

  /** @param {Central} central */
  showCentral(central) {
    fill(set(this.#note, { hidden: central.state === 'none' }), html('b', {}, 'Central square:'), ' ', fateOf(central));
  }

  /**
   * Hammers in the next nail of every set.
   * @param {import('../../lib/types.js').Host['motion']} motion
   */
  async drive(motion) {
    const blows = [...this.#sets.querySelectorAll('li:not(.spare) .nails')].map((batten) => {
      const index = batten.querySelectorAll('.driven').length;
      return { index, nail: batten.children[index], hammer: batten.appendChild(drawHammer()) };
    });
    /** @param {number} t */
    const strike = (t) => {
      const [swing, depth] = [1 - ease.in(Math.min(t / 0.6, 1)), ease.out(Math.max(t - 0.6, 0) / 0.4)];
      for (const { index, nail, hammer } of blows) {
        nail?.setAttribute('transform', nailAt(index, depth));
        set(hammer, { transform: `${nailAt(index, depth)} rotate(${35 * swing} 62 -14)` });
      }
    };
    if (blows.length > 0) await motion.tween(300, strike, ease.steady);
  }
}
