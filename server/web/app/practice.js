// A saved game, kept in step with the server's word on it.

import { player } from './account.js';
import { ask } from './api.js';
import { keep } from './outbox.js';
import { forgetGame, saveGame } from './saved.js';

/** @import { SavedGame } from './saved.js' */
/** @import { Told } from './shapes.js' */

export class Practice {
  /** @type {Told | null} */
  told = null;
  kept = true;
  #abandoned = false;

  /**
   * @param {SavedGame} saved
   * @param {AbortSignal} signal
   */
  constructor(saved, signal) {
    this.saved = saved;
    this.signal = signal;
  }

  /**
   * Asks where some inputs lead, and saves them.
   * @param {string[]} inputs
   * @param {number} known How many of the first need not be told.
   * @returns {Promise<Told>}
   */
  async tell(inputs, known) {
    const { game, rules, mode, seed, position } = this.saved;
    /** @type {Told} */
    const told = await ask('practice', {
      json: { game, rules, mode, seed, position, inputs, known },
      signal: this.signal,
    });
    this.told = told;
    Object.assign(this.saved, {
      rules: told.rules,
      mode: told.mode,
      inputs,
      score: told.score,
      over: told.over,
      replay: told.replay,
    });
    if (seed === undefined) Object.assign(this.saved, { seed: told.seed, drawn: true });
    this.save();
    return told;
  }

  /** @param {string} input */
  async submit(input) {
    delete this.saved.suggestion;
    const { inputs } = this.saved;
    const scene = await this.tell([...inputs, input], inputs.length);
    const [{ contest }, token] = [this.saved, player()?.token];
    // The player may leave during the last animation.
    if (scene.over && contest && token)
      keep({ contest: contest.id, name: contest.name, replay: scene.replay, score: scene.score, token });
    return { scene, step: /** @type {import('../lib/types.js').Step} */ (scene.steps[0]) };
  }

  save() {
    if (!this.#abandoned) this.kept = saveGame(this.saved);
  }

  abandon() {
    this.#abandoned = true;
    forgetGame(this.saved.id);
  }
}
