// The time of a timed game.

export class Stopwatch {
  running = false;
  #time = 0;
  #since = 0;

  /** @returns {number} Whole milliseconds. */
  now() {
    return Math.floor(this.#time + (this.running ? performance.now() - this.#since : 0));
  }

  /** @param {number} time */
  set(time) {
    [this.#time, this.#since] = [time, performance.now()];
  }

  /** @param {boolean} running */
  run(running) {
    if (running === this.running) return;
    this.set(this.now());
    this.running = running;
  }
}
