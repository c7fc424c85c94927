// The way out for a player who is stuck: one free roll, repeated until the game is over.

import { button, counted, set } from '../../lib/kit.js';
import { MOST_ROLLS } from './rules.js';

/** @import { Host } from '../../lib/types.js' */
/** @import { ActionQueue } from './queue.js' */

/** The least time for a roll. It leaves time to stop, and keeps a whole game within the server's limit on requests. */
const PACE_MS = 20;

export class Stuck {
  rolling = false;
  /** @type {Promise<unknown>} Settles when the roll under way has had its time. */
  pace = Promise.resolve();
  element = button('I’m Stuck', () => this.#press());

  /**
   * @param {Host} host
   * @param {ActionQueue} queue
   * @param {() => void} prepare Is called before the first roll.
   */
  constructor(host, queue, prepare) {
    this.host = host;
    this.queue = queue;
    this.prepare = prepare;
  }

  stop() {
    this.#enter(false);
  }

  /** @param {boolean} rolling */
  #enter(rolling) {
    // Setting the same text again would replace the node under a pointer that is pressed on it.
    if (rolling !== this.rolling) this.element.textContent = rolling ? 'Stop Rolling' : 'I’m Stuck';
    this.rolling = rolling;
    set(this.element, { class: rolling && 'primary', 'aria-disabled': this.host.scene.over && 'true' });
  }

  async #press() {
    const { host } = this;
    if (host.scene.over || this.rolling) return this.stop();
    const left = MOST_ROLLS - Number(/turn=(\d+)/.exec(host.scene.position)?.[1]);
    const consequence = `One roll is repeated until the game is over. It costs up to ${counted(left, 'point')}.`;
    if (!(await host.confirm('Give up this game?', consequence, 'Roll to the End'))) return;
    this.prepare();
    this.#enter(true);
    this.queue.add(() => this.#rollOn());
  }

  async #rollOn() {
    const { host } = this;
    let input = '';
    while (this.rolling) {
      // A clear on the way may freeze a cube in the line.
      if (!host.scene.legal.includes(input)) input = host.scene.legal[0] ?? '';
      this.pace = new Promise((resolve) => setTimeout(resolve, PACE_MS));
      if (!(await host.send(input))) this.stop();
    }
  }
}
