// The clock and the 88 meter, which run on between inputs.

import { html, minutes, set } from '../../lib/kit.js';
import { FULL_METER, passed } from './rules.js';

/** @import { Host } from '../../lib/types.js' */
/** @import { Timers } from './rules.js' */

/** @typedef {{seconds: number, bonus: boolean}} Reading */

/** With this many seconds left, the clock warns. */
export const HURRY = 30;

export class Gauges {
  #title = html('span', { class: 'name' });
  #value = html('b', { class: 'value' });
  #level = html('div', { class: 'level' });
  #track = html(
    'div',
    { class: 'track', role: 'meter', 'aria-label': '88 meter', 'aria-valuemin': 0, 'aria-valuemax': 88 },
    this.#level,
    [30, 50].map((mark) => html('span', { class: 'notch', style: { '--at': String(mark / 88) } }, mark)),
  );
  element = html('div', { class: 'meter' }, this.#title, this.#track, this.#value, html('b', { class: 'times' }, '×8'));
  /** @type {Reading} */
  reading = { seconds: 0, bonus: false };
  /** @type {Timers} */
  #timers = { time: 0, clock: 0, meter: 0, round: 0 };
  /** @type {{from: Timers, progress: number} | null} While a move's gain has yet to reach the meter. */
  #rising = null;
  #meter = -1;
  #frame = 0;
  #onTick;

  /**
   * @param {Host} host
   * @param {(reading: Reading, before: Reading) => void} onTick Hears of each new second, and of a round's start and end.
   */
  constructor(host, onTick) {
    this.host = host;
    this.#onTick = onTick;
    host.signal.addEventListener('abort', () => cancelAnimationFrame(this.#frame));
  }

  /** @param {Timers} timers */
  show(timers) {
    [this.#timers, this.#rising, this.#meter] = [timers, null, -1];
    this.run();
  }

  /**
   * Takes what a move leaves. The clock obeys at once, as the server's does; the meter waits for `rise`.
   * @param {Timers} before
   * @param {Timers} after
   */
  expect(before, after) {
    [this.#timers, this.#rising] = [after, { from: before, progress: 0 }];
    this.run();
  }

  /** @param {number} ms */
  async rise(ms) {
    const rising = this.#rising;
    if (!rising) return;
    await this.host.motion.tween(ms, (t) => {
      rising.progress = t;
      this.#draw();
    });
    if (this.#rising === rising) this.#rising = null;
  }

  /** Draws, and goes on drawing while the clock runs. */
  run() {
    cancelAnimationFrame(this.#frame);
    this.#draw();
    if (this.host.clock?.running) this.#frame = requestAnimationFrame(() => this.run());
  }

  #draw() {
    const now = passed(this.#timers, this.host.clock?.now() ?? 0);
    const { from, progress } = this.#rising ?? { from: now, progress: 1 };
    const meter = from.meter + (now.meter - from.meter) * progress;
    const before = this.reading;
    const [seconds, bonus] = [Math.ceil(now.clock / 1000), now.round > 0 && (from.round > 0 || progress > 0)];
    const ticked = seconds !== before.seconds || bonus !== before.bonus;
    if (!ticked && meter === this.#meter) return;
    [this.#meter, this.reading] = [meter, { seconds, bonus }];

    const whole = (bonus ? Math.ceil : Math.floor)(meter / 1000);
    this.host.bar.figure('Time', minutes(now.clock), bonus ? 'good' : seconds <= HURRY ? 'warning' : null);
    this.#level.style.setProperty('--level', String(meter / FULL_METER));
    write(this.#value, String(whole));
    write(this.#title, bonus ? '88 Bonus Round' : '88 Meter');
    set(this.#track, { 'aria-valuenow': whole });
    this.host.root.classList.toggle('bonus', bonus);
    if (ticked) this.#onTick(this.reading, before);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
