// A game under way.
//
// Its share code and the inputs since are the truth. The module holds sessions only for the games last used, and any
// other is made again from that truth. So nothing needs freeing, and a game outlives a panic.

import { openSession } from './instance.js';

/** @import { Instance, Live } from './instance.js' */
/** @import { Place, WasmSession } from './module.js' */
/** @import * as api from './types/index.js' */

const MOST_SESSIONS = 64;

/** @implements {api.Game} */
export class Game {
  #instance;
  #code = '';
  /** @type {string[]} */
  #since = [];
  /** @type {api.Scene} */
  #scene;

  /**
   * @param {Instance} instance
   * @param {Place} place
   */
  constructor(instance, place) {
    this.#instance = instance;
    const [which, seed, scene] = instance.call((live) => {
      const session = openSession(live.engine, place);
      try {
        this.#save(session);
      } catch (thrown) {
        if (typeof thrown === 'string') session.free();
        throw thrown;
      }
      this.#hold(live, session);
      return [session.which(), session.seed(), session.scene()];
    });
    /** @type {api.Which} */
    const { game, rules, mode } = JSON.parse(which);
    this.game = game;
    this.rules = rules;
    this.mode = mode;
    this.seed = seed;
    this.#scene = JSON.parse(scene);
  }

  get scene() {
    return { ...this.#scene, legal: this.legal };
  }

  get position() {
    return this.#scene.position;
  }

  get legal() {
    return [...this.#scene.legal];
  }

  get score() {
    return this.#scene.score;
  }

  get over() {
    return this.#scene.over;
  }

  get turn() {
    return this.#scene.turn;
  }

  get won() {
    return this.#scene.won ?? null;
  }

  /** @returns {string[]} */
  get inputs() {
    return JSON.parse(this.#call((session) => session.inputs()));
  }

  /** @returns {Record<string, number>} */
  get tallies() {
    return JSON.parse(this.#call((session) => session.tallies()));
  }

  get code() {
    if (this.#since.length > 0) this.#call((session) => this.#save(session));
    return this.#code;
  }

  /**
   * @param {string} input
   * @returns {api.Step}
   */
  step(input) {
    if (typeof input !== 'string') throw new TypeError(`an input is a string, and this is ${typeof input}`);
    /** @type {api.Step} */
    const step = JSON.parse(this.#call((session) => session.step(input)));
    const { input: made, accepted: _accepted, time: _time, gain: _gain, events: _events, ...scene } = step;
    this.#since.push(made);
    this.#scene = { ...scene, legal: [...scene.legal] };
    return step;
  }

  undo() {
    return this.#call((session) => {
      const undone = session.undo();
      const scene = JSON.parse(session.scene());
      this.#save(session);
      this.#scene = scene;
      return undone;
    });
  }

  /** @param {WasmSession} session */
  #save(session) {
    this.#code = session.code();
    this.#since = [];
  }

  /**
   * @template T
   * @param {(session: WasmSession) => T} work
   * @returns {T}
   */
  #call(work) {
    return this.#instance.call((live) => {
      let session = live.sessions.get(this);
      if (!session) {
        session = live.engine.resume(new TextEncoder().encode(this.#code));
        for (const input of this.#since) session.step(input);
      }
      this.#hold(live, session);
      return work(session);
    });
  }

  /**
   * @param {Live} live
   * @param {WasmSession} session
   */
  #hold({ sessions }, session) {
    sessions.delete(this);
    sessions.set(this, session);
    if (sessions.size <= MOST_SESSIONS) return;
    const [[oldest, unused]] = sessions;
    if (oldest.#since.length > 0) oldest.#save(unused);
    sessions.delete(oldest);
    unused.free();
  }
}
