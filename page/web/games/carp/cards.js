// The cards around the board: the queue of patterns, the current cube unfolded, and the latest clear.

import { fill, html, number, sample, set, signed, svg } from '../../lib/kit.js';
import { MATERIALS, drawFace } from './materials.js';
import { FACES, PATTERNS, facesOf, isFrozen, valueOf } from './rules.js';

/** @import { GameEvent, Host } from '../../lib/types.js' */

/**
 * @param {string} name
 * @returns {SVGElement} A pattern in greys, at the same scale as any other.
 */
function drawPattern(name) {
  const picture = PATTERNS[name]?.picture ?? '';
  const rows = picture.split('/').map((row) => [...row].map((letter) => (letter === '.' ? null : letter)));
  const drawing = sample(rows, (letter) =>
    svg('rect', { class: `shade-${letter}`, x: -47, y: -47, width: 94, height: 94, rx: 8 }),
  );
  const [width, height] = [(rows[0]?.length ?? 0) * 100, rows.length * 100];
  return set(drawing, {
    viewBox: `${width / 2 - 205} ${height / 2 - 205} 410 410`,
    role: 'img',
    'aria-hidden': null,
    'aria-label': `Rows ${picture.replaceAll('.', '-').replaceAll('/', ', ')}`,
  });
}

/**
 * @param {string} name
 * @param {boolean} [lead]
 * @returns {HTMLElement}
 */
export function patternCard(name, lead = false) {
  return html(
    'li',
    { class: 'pattern', 'data-pattern': name, 'aria-current': lead && 'true' },
    lead && html('em', {}, 'Make this'),
    drawPattern(name),
    html('span', {}, html('b', {}, name), ' ', html('small', {}, `value ${PATTERNS[name]?.value}`)),
  );
}

/**
 * @param {string} cube
 * @returns {SVGElement} Its faces in a cross around the top, with the bottom at the right.
 */
export function unfolded(cube) {
  const [top = '', north = '', east = '', south = '', west = '', bottom = ''] = facesOf(cube);
  const rows = [
    [null, north, null, null],
    [west, top, east, bottom],
    [null, south, null, null],
  ];
  const net = sample(rows, drawFace);
  net.append(svg('rect', { class: 'uppermost', x: 100, y: 100, width: 100, height: 100, rx: 6 }));
  return net;
}

export class Shelf {
  #queue = html('ol', { class: 'queue', 'aria-label': 'Patterns to make' });
  #left = html('b');
  element = html('div', { class: 'shelf' }, this.#queue, html('p', { class: 'left' }, this.#left, ' left'));

  /**
   * @param {string[]} queue
   * @param {number} left
   */
  show(queue, left) {
    fill(
      this.#queue,
      queue.map((name, index) => patternCard(name, index === 0)),
    );
    this.#left.textContent = String(left);
  }

  /**
   * Drops the lead, and slides the rest up.
   * @param {string[]} queue
   * @param {number} left
   * @param {Host['motion']} motion
   * @param {number} ms
   */
  async advance(queue, left, motion, ms) {
    this.show(queue, left);
    await motion.tween(ms, (t) => this.#queue.style.setProperty('--behind', String(1 - t)));
  }
}

export class Inspector {
  element = html('div', { class: 'inspector', role: 'img' });

  /** @param {string} cube */
  show(cube) {
    if (this.element.dataset.cube === cube) return;
    const value = `${isFrozen(cube) ? 'Frozen, value' : 'Value'} ${valueOf(cube)}`;
    const faces = facesOf(cube).map((colour, face) => `${FACES[face]} ${MATERIALS[colour]?.name}`);
    set(this.element, { 'data-cube': cube, 'aria-label': `The current cube: ${faces.join(', ')}. ${value}.` });
    fill(this.element, unfolded(cube), html('p', {}, html('b', {}, MATERIALS[facesOf(cube)[0] ?? '']?.name), value));
  }
}

/**
 * @param {GameEvent} clear
 * @returns {string[]} Its bonuses, as they are called out.
 */
export function bonusesOf({ bonuses, frozen }) {
  return [bonuses.join(' '), frozen > 0 ? `Frozen ×${number(3 ** frozen)}` : ''].filter(Boolean);
}

export class Ticket {
  element = html('p', { class: 'ticket' });

  /** @param {GameEvent | undefined} clear The latest. */
  show(clear) {
    const sold = clear && [
      html('span', {}, html('i', {}, clear.pattern), ' ', html('b', {}, signed(clear.points))),
      html('small', {}, bonusesOf(clear).join(', ')),
    ];
    fill(this.element, sold ?? html('small', {}, 'Nothing made yet'));
  }
}
