// The way out for a player who is stuck: one free roll, repeated until the game is over.

import { button, counted, set } from '../../lib/kit.js';
import { MOST_ROLLS } from './rules.js';

/** @import { Host } from '../../lib/types.js' */
/** @import { Errands } from './errands.js' */

/** The least time for a roll. It leaves time to stop, and keeps a whole game within the server's limit on requests. */
const PACE_MS = 20;

const LABELS = { idle: 'I’m Stuck', asked: 'Roll to the End', rolling: 'Stop Rolling' };

export class Stuck {
  /** @type {keyof typeof LABELS} */
  state = 'idle';
  /** @type {Promise<unknown>} Settles when the roll under way has had its time. */
  pace = Promise.resolve();
  element = button(LABELS.idle, () => this.#press());

  /**
   * @param {Host} host
   * @param {Errands} errands
   * @param {() => void} prepare Is called before the first roll.
   */
  constructor(host, errands, prepare) {
    this.host = host;
    this.errands = errands;
    this.prepare = prepare;
  }

  stop() {
    this.#enter('idle');
  }

  /** @param {keyof typeof LABELS} state */
  #enter(state) {
    if (this.state === 'asked') this.host.say('');
    this.state = state;
    // Setting the same text again would replace the node under a pointer that is pressed on it.
    if (this.element.textContent !== LABELS[state]) this.element.textContent = LABELS[state];
    set(this.element, { class: state !== 'idle' && 'primary', 'aria-disabled': this.host.scene.over && 'true' });
  }

  /** It spends points quickly, so the first press only asks. */
  #press() {
    const { host } = this;
    if (host.scene.over || this.state === 'rolling') return this.stop();
    if (this.state === 'idle') {
      const left = MOST_ROLLS - Number(/turn=(\d+)/.exec(host.scene.position)?.[1]);
      this.#enter('asked');
      return host.say(
        `Roll to the End repeats one roll until the game is over. It costs up to ${counted(left, 'point')}.`,
      );
    }
    this.prepare();
    this.#enter('rolling');
    this.errands.add(() => this.#rollOn());
  }

  async #rollOn() {
    const { host } = this;
    let input = '';
    while (this.state === 'rolling') {
      // A clear on the way may freeze a cube in the line.
      if (!host.scene.legal.includes(input)) input = host.scene.legal[0] ?? '';
      this.pace = new Promise((resolve) => setTimeout(resolve, PACE_MS));
      if (!(await host.send(input))) this.stop();
    }
  }
}
