// The time that animations take. All of a view's waiting goes through here, so that it can be hurried or cut short.

/** @typedef {(progress: number) => number} Easing */

/** @type {Record<'steady' | 'smooth' | 'out' | 'in', Easing>} */
export const ease = {
  steady: (t) => t,
  smooth: (t) => t * t * (3 - 2 * t),
  out: (t) => 1 - (1 - t) ** 3,
  in: (t) => t * t,
};

/** With reduced motion nothing moves, but each stage of a move stays in view for this long at most. */
const STILL_MS = 160;

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

export class Motion {
  /** How many times faster than written; Infinity leaves animations out. */
  speed = 1;
  /** @type {Set<() => void>} What ends each animation under way. */
  #running = new Set();
  #hurried = false;

  /** Whether nothing should move: leave out what is only decoration. */
  get still() {
    return reducedMotion.matches || this.#instant;
  }

  get #instant() {
    return this.#hurried || this.speed === Infinity || document.hidden;
  }

  /**
   * Calls `draw` for each frame, with a progress from 0 to 1, and last of all with 1.
   * @param {number} ms
   * @param {(progress: number) => void} draw
   * @param {Easing} [easing]
   * @returns {Promise<void>}
   */
  async tween(ms, draw, easing = ease.smooth) {
    if (this.still) {
      draw(1);
      return this.wait(Math.min(ms, STILL_MS));
    }
    const began = performance.now();
    const frame = () => {
      draw(easing(Math.min(((performance.now() - began) * this.speed) / ms, 1)));
      request = requestAnimationFrame(frame);
    };
    let request = requestAnimationFrame(frame);
    draw(0);
    await this.wait(ms);
    cancelAnimationFrame(request);
    draw(1);
  }

  /**
   * Holds what is shown.
   * @param {number} ms
   * @returns {Promise<void>}
   */
  wait(ms) {
    if (this.#instant || ms <= 0) return Promise.resolve();
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.#running.delete(end);
        resolve();
      };
      const timer = setTimeout(end, ms / this.speed);
      this.#running.add(end);
    });
  }

  /**
   * Runs all animations to their ends at once, until `work` settles.
   * @param {Promise<unknown>} work
   */
  async hurry(work) {
    this.#hurried = true;
    for (const end of this.#running) end();
    await work.finally(() => (this.#hurried = false));
  }
}
