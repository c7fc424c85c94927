// The tiles, and the keys and swipes that slide them. It knows no rule: it draws a position and a step's events.

import { element } from './page.js';

/** @import { GameEvent } from './engine/index.js' */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down' };

/** A shorter drag is no swipe. */
const SWIPE_PIXELS = 24;

const board = element('board');
const still = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @param {string} position
 * @param {GameEvent[]} events What led to it.
 */
export function draw(position, events) {
  const rows = position.split(' ')[0].split('/');
  board.ariaLabel = rows.map((row, y) => `Row ${y + 1}: ${row.replaceAll('.', 'empty')}`).join('. ');
  board.replaceChildren();
  for (const [y, row] of rows.entries())
    for (const [x, number] of row.split(',').entries()) {
      if (number === '.') continue;
      const tile = board.appendChild(document.createElement('div'));
      tile.className = 'tile';
      tile.textContent = number;
      tile.style.cssText = `grid-area: ${y + 1} / ${x + 1}; --power: ${Math.log2(Number(number))}; --digits: ${number.length}`;
      if (!still.matches) animate(tile, `${'abcd'[x]}${y + 1}`, events);
    }
}

/**
 * @param {HTMLElement} tile
 * @param {string} cell Such as `a1`.
 * @param {GameEvent[]} events
 */
function animate(tile, cell, events) {
  for (const { type, from } of events.filter((event) => (event.to ?? event.cell) === cell)) {
    if (type === 'slide') {
      const pixels = (/** @type {number} */ axis) =>
        ((from.charCodeAt(axis) - cell.charCodeAt(axis)) * board.clientWidth) / 4;
      tile.animate({ translate: [`${pixels(0)}px ${pixels(1)}px`, '0 0'] }, 90);
    } else tile.animate({ scale: type === 'spawn' ? [0, 0, 1] : [1, 1, 1.15, 1] }, 200);
  }
}

/** @param {(way: string) => void} slide */
export function onSlide(slide) {
  addEventListener('keydown', (event) => {
    const isOurs = event.key in KEYS && !event.altKey && !event.metaKey && !(event.target instanceof HTMLInputElement);
    if (!isOurs) return;
    event.preventDefault();
    slide(KEYS[event.key]);
  });
  /** @type {PointerEvent | null} */
  let pressed = null;
  board.addEventListener('pointerdown', (event) => {
    pressed = event;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener('pointerup', (event) => {
    if (!pressed) return;
    const [x, y] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    pressed = null;
    if (Math.abs(x) > Math.max(Math.abs(y), SWIPE_PIXELS)) slide(x < 0 ? 'left' : 'right');
    else if (Math.abs(y) > SWIPE_PIXELS) slide(y < 0 ? 'up' : 'down');
  });
}
