// The roll of cloth that unwinds to the right as panels are cleared.

import { html, set, svg } from '../../lib/kit.js';
import { weave } from './cloth.js';

const GOAL = 100;
/** Where the roll stands at 0, and how far it goes for each panel. */
const [START, STEP] = [18, 5.6];

export class Bolt {
  /** The panels cleared, as shown. */
  cleared = 0;
  #cloth = [svg('rect', { class: 'dye cloth-B' }), svg('rect', { fill: weave('B') })];
  #hem = svg('path', { class: 'hem' });
  #roll = svg(
    'g',
    { class: 'roll' },
    svg('rect', { x: -3, y: 0, width: 6, height: 56, rx: 2, fill: '#f0d5a4' }),
    svg('rect', { x: -8, y: 8, width: 26, height: 46, rx: 5, fill: '#00000040' }),
    svg('rect', { class: 'dye cloth-B', x: -14, y: 4, width: 28, height: 48, rx: 5 }),
    svg('rect', { x: -14, y: 4, width: 28, height: 48, rx: 5, fill: weave('B') }),
    svg('path', { d: 'M-12 6v44M11 6v44', stroke: '#00000047', 'stroke-width': 5 }),
    svg('path', { d: 'M-3 5v46', stroke: '#ffffff52', 'stroke-width': 7 }),
  );
  #count = html('b');

  constructor() {
    const ticks = Array.from({ length: GOAL / 2 + 1 }, (_, tick) => {
      return `M${START + tick * 2 * STEP} 16v${tick % 5 ? 8 : 16}`;
    });
    const rule = svg(
      'g',
      { class: 'tape' },
      svg('rect', { x: 4, y: 16, width: 592, height: 24, rx: 3 }),
      svg('path', { d: ticks.join('') }),
    );
    this.element = html(
      'div',
      { class: 'bolt', role: 'progressbar', 'aria-label': 'Panels cleared', 'aria-valuemax': GOAL },
      svg('svg', { viewBox: '0 0 600 56', 'aria-hidden': 'true' }, rule, this.#cloth, this.#hem, this.#roll),
      html('span', {}, this.#count, ` / ${GOAL}`),
    );
  }

  /** @param {number} cleared */
  show(cleared) {
    const x = START + Math.min(cleared, GOAL) * STEP;
    this.cleared = cleared;
    for (const layer of this.#cloth) set(layer, { y: 8, width: x, height: 40 });
    set(this.#hem, { d: `M3 13H${x}M3 43H${x}` });
    set(this.#roll, { transform: `translate(${x} 0)` });
    this.#count.textContent = String(Math.round(cleared));
    set(this.element, { 'aria-valuenow': Math.min(Math.round(cleared), GOAL) });
  }
}
