// An instance of a module, which is replaced when it can no longer be trusted.

/** @import { Bind, Place, Report, WasmEngine, WasmSession } from './module.js' */

/** An instance's memory never shrinks, so one that has grown past this is let go. */
const MOST_BYTES = 64 << 20;

/**
 * @typedef {object} Live
 * @property {WasmEngine} engine
 * @property {WebAssembly.Memory} memory
 * @property {Map<import('./game.js').Game, WasmSession>} sessions The games that it holds, the longest unused first.
 */

export class Instance {
  /** @type {Live | undefined} */
  #live;
  #instantiate;

  /**
   * @param {Bind} bind
   * @param {WebAssembly.Module} module
   * @param {Report} [report]
   */
  constructor(bind, module, report) {
    this.#instantiate = () => {
      const bindings = bind(report);
      const { memory } = bindings.initSync({ module });
      return { engine: bindings.playproof(), memory, sessions: new Map() };
    };
  }

  /**
   * The module throws a refusal as a string. Anything else has cut Rust code short, in whatever state.
   * @template T
   * @param {(live: Live) => T} work
   * @returns {T}
   */
  call(work) {
    try {
      return work((this.#live ??= this.#instantiate()));
    } catch (thrown) {
      if (typeof thrown === 'string') throw new Error(thrown);
      this.#live = undefined;
      if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
      throw new Error(`the game ran out of memory or stack (${thrown.message})`, { cause: thrown });
    } finally {
      if (this.#live && this.#live.memory.buffer.byteLength > MOST_BYTES) this.#live = undefined;
    }
  }
}

/**
 * @param {WasmEngine} engine
 * @param {Place} place
 */
export function openSession(engine, place) {
  return Array.isArray(place) ? engine.start(...place) : engine.resume(place);
}
