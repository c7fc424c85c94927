// The workers of one module. A search cannot hear a message while it runs, so it is stopped by ending its worker.

import { spawn } from './platform.js';

/** @import { Message, ModuleFiles, Task } from './module.js' */
/** @import { Progress } from './types/index.js' */

/** More searches than this wait their turn. On few cores, a hint still need not wait for a long search. */
const MOST_WORKERS = Math.max(4, globalThis.navigator?.hardwareConcurrency ?? 0);

/**
 * @typedef {object} Job
 * @property {Task} task
 * @property {(json: string) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {((progress: Progress) => void) | undefined} onProgress
 */

/** @typedef {{thread: import('./platform.js').Thread, job: Job | undefined}} Slot */

export class Workers {
  #files;
  #module;
  /** @type {Set<Slot>} */
  #slots = new Set();
  /** @type {Set<Job>} */
  #waiting = new Set();

  /**
   * @param {ModuleFiles} files
   * @param {WebAssembly.Module} module
   */
  constructor(files, module) {
    this.#files = files;
    this.#module = module;
  }

  /**
   * Starts a worker ahead of the first search, and while the network is there. If that fails, the first search tries again and says why.
   * @returns {Promise<void>}
   */
  async prepare() {
    if (this.#slots.size > 0) return;
    await new Promise((settle) => this.#spawn(settle)).catch(() => {});
    this.#assign();
  }

  /**
   * @param {Omit<Task, 'module'>} task
   * @param {AbortSignal} [signal]
   * @param {Job['onProgress']} [onProgress]
   * @returns {Promise<string>} The answer's JSON.
   */
  async run(task, signal, onProgress) {
    signal?.throwIfAborted();
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const job = { task: { ...task, module: this.#module }, resolve, reject, onProgress };
      signal?.addEventListener('abort', () => this.#cancel(job, signal.reason), { signal: done.signal });
      this.#waiting.add(job);
      this.#assign();
    }).finally(() => done.abort());
  }

  /** Hands out the jobs that wait, and keeps at most one idle worker. */
  #assign() {
    const idle = [...this.#slots].filter((slot) => !slot.job);
    for (const job of this.#waiting) {
      if (idle.length === 0 && this.#slots.size >= MOST_WORKERS) break;
      this.#waiting.delete(job);
      try {
        const slot = idle.pop() ?? this.#spawn();
        slot.thread.send(job.task);
        slot.job = job;
      } catch (error) {
        job.reject(error);
      }
    }
    idle.shift()?.thread.idle();
    for (const slot of idle) this.#end(slot);
  }

  /**
   * @param {(value?: unknown) => void} [settle] Is called once the worker is ready, or has failed.
   * @returns {Slot}
   */
  #spawn(settle) {
    const thread = spawn(
      this.#files,
      (message) => (message.type === 'ready' ? settle?.() : this.#hear(slot, message)),
      (error) => {
        settle?.();
        slot.job?.reject(error);
        this.#end(slot);
        this.#assign();
      },
    );
    /** @type {Slot} */
    const slot = { thread, job: undefined };
    this.#slots.add(slot);
    return slot;
  }

  /**
   * @param {Slot} slot
   * @param {Exclude<Message, {type: 'ready'}>} message
   */
  #hear(slot, message) {
    const { job } = slot;
    if (!job) return;
    if (message.type === 'progress') {
      try {
        job.onProgress?.(message.progress);
      } catch (error) {
        this.#cancel(job, error);
      }
      return;
    }
    if (message.type === 'answer') job.resolve(message.json);
    else job.reject(new Error(message.message));
    slot.job = undefined;
    this.#assign();
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #cancel(job, reason) {
    job.reject(reason);
    this.#waiting.delete(job);
    for (const slot of this.#slots) if (slot.job === job) this.#end(slot);
    this.#assign();
    void this.prepare();
  }

  /** @param {Slot} slot */
  #end(slot) {
    slot.job = undefined;
    slot.thread.stop();
    this.#slots.delete(slot);
  }
}
