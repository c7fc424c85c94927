// A saved game that is open. Only its player's moves change what is saved, and never over a newer or a finished game:
// there, play goes on in a copy.

import { player } from './account.js';
import { isRefusal, request } from './api.js';
import { keep } from './outbox.js';
import { forgetGame, missesGoal, newGameId, noteScore, saveGame, savedGame } from './saved.js';

/** @import { PracticeView } from './answers.js' */
/** @import { SavedGame } from './saved.js' */

/** @type {(one: string[], other: string[]) => boolean} */
const same = (one, other) => one.length === other.length && one.every((input, index) => input === other[index]);

/** It fires `fork` when play has gone on in a copy, which has another id. */
export class Practice extends EventTarget {
  /** @type {PracticeView | null} The server's last word on it. */
  view = null;
  /** Whether it has just ended with the player's best score. */
  record = false;
  /** Who a contest's result is sent for, even if another tab signs out meanwhile. */
  #player = player();

  /**
   * @param {SavedGame} saved
   * @param {AbortSignal} [signal] With it, requests wait for a server that is away.
   */
  constructor(saved, signal) {
    super();
    this.saved = saved;
    this.signal = signal;
  }

  /** @returns {Promise<PracticeView>} The whole game, with any move that was made and never answered. */
  async open() {
    const { inputs, pending, replay } = this.saved;
    try {
      const played = pending ? [...inputs, pending] : inputs;
      const view = await this.#ask(played, 0);
      // A new game learns its seed and its rules here.
      if (pending || !replay) this.#update(played, view);
      return view;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!replay) forgetGame(this.saved.id);
      if (!pending) throw error;
      this.#save({ pending: undefined });
      return this.open();
    }
  }

  /**
   * @param {string} input
   * @param {number} time The game's clock.
   */
  async submit(input, time) {
    const { inputs } = this.saved;
    this.#claim();
    this.#save({ pending: input, time, updated: Date.now(), suggestion: undefined });
    const scene = await this.#ask([...inputs, input], inputs.length, 'Your move is kept, and will be sent.').catch(
      (error) => {
        if (isRefusal(error)) this.#save({ pending: undefined });
        throw error;
      },
    );
    this.#claim([...inputs, input]);
    this.#update([...inputs, input], scene);
    return { scene, step: /** @type {import('../lib/types.js').Step} */ (scene.steps[0]) };
  }

  /** @param {number} count How many inputs stay. */
  async rewind(count) {
    const inputs = this.saved.inputs.slice(0, count);
    const view = await this.#ask(inputs, count);
    this.#claim();
    this.#update(inputs, view, { time: view.earliest ?? 0, updated: Date.now() });
    return view;
  }

  /** @param {number} time The game's clock. It does not count while a move waits for the server. */
  saveTime(time) {
    const stored = savedGame(this.saved.id);
    if (stored && !stored.over && !stored.pending && time > stored.time) this.#save({ time });
  }

  abandon() {
    if (!this.#isOutdated()) forgetGame(this.saved.id);
  }

  /**
   * @param {string[]} inputs
   * @param {number} known How many of the first steps need not come back.
   * @param {string} [meanwhile]
   * @returns {Promise<PracticeView>}
   */
  async #ask(inputs, known, meanwhile = '') {
    const { game, rules, mode, seed, position } = this.saved;
    const json = { game, rules, mode, seed, position, inputs, known };
    return (this.view = await request('practice', { json, signal: this.signal, meanwhile }));
  }

  /**
   * Whether another tab has played the game to somewhere else.
   * @param {string[]} [next] Where this one is going.
   */
  #isOutdated(next = this.saved.inputs) {
    const stored = savedGame(this.saved.id);
    return stored !== null && !same(stored.inputs, this.saved.inputs) && !same(stored.inputs, next);
  }

  /**
   * Makes sure that the game may be changed, by going on in a copy if need be.
   * @param {string[]} [next]
   */
  #claim(next) {
    if (!this.saved.over && !this.#isOutdated(next)) return;
    this.saved = { ...this.saved, id: newGameId() };
    this.dispatchEvent(new Event('fork'));
  }

  /** @param {Partial<SavedGame>} changes */
  #save(changes) {
    const outdated = this.#isOutdated(changes.inputs);
    this.saved = { ...this.saved, ...changes };
    if (!outdated) saveGame(this.saved);
  }

  /**
   * @param {string[]} inputs
   * @param {PracticeView} view Where they lead.
   * @param {Partial<SavedGame>} [more]
   */
  #update(inputs, { game, rules, mode, seed, score, over, won, replay, typed_start: typed }, more) {
    const { contest, borrowed } = this.saved;
    const me = this.#player;
    // This comes first, so that a finished game is never saved without its result on the way.
    if (over && contest && me && !missesGoal(contest, won))
      keep({ contest: contest.id, name: contest.name, replay, score, token: me.token, player: me.id });
    this.record = over && !typed && !borrowed && noteScore(game, mode, score);
    const drawn = this.saved.seed === undefined && { seed, drawn: true };
    this.#save({ rules, mode, inputs, score, over, replay, pending: undefined, ...drawn, ...more });
  }
}
