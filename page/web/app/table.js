// A game on the screen: its view, its bar, and the order in which inputs are sent and steps are shown.

import { Bar } from '../lib/bar.js';
import { html, set } from '../lib/dom.js';
import { Motion } from '../lib/motion.js';
import { number, readPosition, untimed } from '../lib/text.js';
import { explain } from './api.js';
import { confirm } from './parts/dialogs.js';
import { animationSpeed } from './settings.js';
import { Stopwatch } from './stopwatch.js';

/** @import { Host, Scene, Step } from '../lib/types.js' */

/**
 * @typedef {object} TableOptions
 * @property {import('./catalog.js').Game} game
 * @property {Host['kind']} kind
 * @property {string} mode
 * @property {string} start
 * @property {Scene} scene
 * @property {Step[]} steps
 * @property {number} time
 * @property {AbortSignal} signal
 * @property {(input: string, index: number) => Promise<{step: Step, scene: Scene}>} [submit] Without it, the game is only watched.
 */

/** An answer that takes longer than this is shown to be awaited, and outside a sealed contest costs no time. */
const SLOW_ANSWER_MS = 300;

/** It fires `change` when its state has. */
export class Table extends EventTarget {
  bar = new Bar();
  motion = new Motion();
  tools = html('div', { class: 'tools' });
  paused = false;
  /** Whether the server is being slow to answer. */
  waiting = false;
  #said = html('p', { class: 'said', role: 'status' });
  #announced = html('p', { class: 'unseen', role: 'status' });
  #cover = html(
    'div',
    { class: 'cover', hidden: true },
    html('b', {}, 'Paused'),
    html('span', {}, 'Click or tap anywhere to go on'),
  );
  #root = html('div', { class: 'view' });
  #busy = false;
  #alarm = 0;
  #slowTimer = 0;
  #options;

  /** @param {TableOptions} options */
  constructor(options) {
    super();
    this.#options = options;
    this.scene = options.scene;
    this.steps = options.steps;
    this.clock = options.game.info.timed ? new Stopwatch() : null;
    this.pausable = Boolean(this.clock) && options.kind !== 'sealed';
    this.motion.speed = animationSpeed();
    this.stage = html(
      'div',
      { class: 'stage' },
      this.bar.element,
      this.#root,
      this.#said,
      this.#announced,
      this.#cover,
    );
    this.element = html('div', { class: `table ${options.game.theme}` }, this.stage);
    this.clock?.set(options.time);
    this.view = options.game.module.mount(hostOf(this, this.#root, options));
    this.show(options.scene, options.steps, options.time);
    options.signal.addEventListener('abort', () => {
      clearTimeout(this.#alarm);
      clearTimeout(this.#slowTimer);
      this.clock?.run(false);
      this.motion.speed = Infinity;
    });
  }

  /** @returns {'ready' | 'busy' | 'paused' | 'over' | 'watched'} */
  get state() {
    if (this.paused) return 'paused';
    if (this.#busy || this.#options.signal.aborted) return 'busy';
    if (this.scene.over) return 'over';
    if (!this.#options.submit) return 'watched';
    return this.clock && this.clock.now() < (this.scene.earliest ?? 0) ? 'busy' : 'ready';
  }

  /** @param {string} text */
  say(text) {
    this.#said.textContent = text;
  }

  /** @param {string} text */
  announce(text) {
    this.#announced.textContent = text;
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.#root.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
  }

  /** @param {boolean} paused */
  pause(paused) {
    const was = this.paused;
    this.paused = paused && !this.scene.over;
    this.#cover.hidden = !this.paused;
    this.#changed();
    // The board lost the focus when it was hidden.
    if (was && !this.paused) this.focus();
  }

  /**
   * Stops the clock, where it may be stopped, while a dialog is open.
   * @template T
   * @param {() => Promise<T>} asking
   */
  async pausedFor(asking) {
    const was = this.paused;
    if (this.pausable) this.pause(true);
    const answer = await asking();
    this.pause(was);
    return answer;
  }

  /** @type {Host['confirm']} */
  confirm(question, consequence, label) {
    return this.pausedFor(() => confirm(question, consequence, label));
  }

  /**
   * Waits for the server, in place of any earlier wait.
   * @template T
   * @param {Promise<T>} answer
   * @param {() => void} slow Shows what is waited for, if that takes long.
   */
  async waitFor(answer, slow) {
    this.#endWait();
    const asked = this.clock?.now() ?? 0;
    const timer = (this.#slowTimer = setTimeout(() => {
      this.waiting = true;
      if (this.pausable) this.clock?.set(asked);
      slow();
      this.#changed();
    }, SLOW_ANSWER_MS));
    try {
      return await answer;
    } finally {
      if (this.#slowTimer === timer) this.#endWait();
    }
  }

  #endWait() {
    clearTimeout(this.#slowTimer);
    if (!this.waiting) return;
    this.waiting = false;
    this.#clearMarks();
    this.#changed();
  }

  /**
   * Shows a move that was played beside a better one.
   * @param {string} played
   * @param {string} better
   * @returns {boolean} False if the view can show only the better.
   */
  compare(played, better) {
    this.#clearMarks();
    // A view marks one input at a time, so its drawing of the first is kept under another name.
    this.view.mark(untimed(played));
    const drawing = this.#root.querySelector('.marks > .hint');
    drawing?.setAttribute('class', 'played');
    this.view.mark(untimed(better));
    drawing?.parentNode?.append(drawing);
    return drawing !== null;
  }

  /**
   * Jumps to a position.
   * @param {Scene} scene
   * @param {Step[]} steps
   * @param {number} time
   */
  show(scene, steps, time) {
    [this.scene, this.steps] = [scene, steps];
    this.clock?.set(time);
    this.#clearMarks();
    this.view.show(scene.position);
    this.#settle();
  }

  /**
   * Animates a step.
   * @param {Step} step
   * @param {Scene} scene Where it leads.
   */
  async play(step, scene) {
    this.#clearMarks();
    if (this.clock && this.clock.now() < step.time) this.clock.set(step.time);
    try {
      await this.view.play(step);
      const [drawn, rows] = [this.view.drawn(), readPosition(step.position).rows.join('/')];
      if (drawn !== rows) throw new Error(`after ${step.input}, the events drew ${drawn}, but the position is ${rows}`);
    } catch (error) {
      console.error(error);
      this.view.show(step.position);
    }
    const gain = scene.score - this.scene.score;
    [this.scene, this.steps] = [scene, [...this.steps, step]];
    this.announce(step.accepted ? `${number(gain)} points. Score ${number(scene.score)}.` : 'That move went back.');
    this.#settle();
  }

  /**
   * Takes no input while some work runs, and says why if it fails.
   * @param {() => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it was done.
   */
  async hold(work) {
    this.#busy = true;
    this.#changed();
    try {
      await work();
      return true;
    } catch (error) {
      this.say(explain(error));
      return false;
    } finally {
      this.#busy = false;
      this.#changed();
    }
  }

  /**
   * @param {string} input
   * @returns {Promise<boolean>}
   */
  async send(input) {
    const { submit, game, kind } = this.#options;
    if (!submit || this.state !== 'ready') return false;
    const stamped = this.#stamped(input);
    const slow = () => {
      const clock = this.clock && !this.pausable ? ' The clock runs on.' : '';
      if (untimed(stamped) !== this.scene.closing) this.view.mark(input);
      this.say(`${game.describe(stamped)}: waiting for the server…${clock}`);
    };
    return this.hold(async () => {
      const { step, scene } = await this.waitFor(submit(stamped, this.steps.length), slow).catch((error) => {
        this.view.show(this.scene.position);
        throw error;
      });
      // The server's clock goes on from the step's time. Ahead of it, the page would send the closing input too soon.
      if (kind === 'sealed') this.clock?.set(step.time);
      if (!this.#options.signal.aborted) await this.play(step, scene);
    });
  }

  /** @param {string} input */
  #stamped(input) {
    const { deadline, closing } = this.scene;
    if (!this.clock || deadline === undefined) return input;
    const now = this.clock.now();
    return now < deadline ? `${input}@${now}` : `${closing}@${deadline}`;
  }

  #clearMarks() {
    this.#root.querySelector('.marks > .played')?.remove();
    this.view.mark(null);
    this.say('');
  }

  #settle() {
    this.bar.score = this.scene.score;
    if (this.scene.over) this.pause(false);
    else this.#changed();
  }

  #changed() {
    if (this.#options.signal.aborted) return;
    const stopped = this.paused || this.scene.over || (this.waiting && this.pausable);
    this.clock?.run(Boolean(this.#options.submit) && !stopped);
    this.#setAlarm();
    set(this.element, { 'data-state': this.state, 'data-inputs': this.steps.length, 'data-waiting': this.waiting });
    if (!this.#busy) this.element.dataset.drawn = this.view.drawn();
    this.view.changed?.();
    this.dispatchEvent(new Event('change'));
  }

  /** Wakes the table when the next input may be made, or the time is up. */
  #setAlarm() {
    clearTimeout(this.#alarm);
    const { earliest = 0, deadline, closing = '' } = this.scene;
    if (!this.clock?.running || this.#busy || deadline === undefined) return;
    const now = this.clock.now();
    // The floor on the wait keeps a closing input that is refused from being sent in a tight loop.
    const wait = now < deadline ? (now < earliest ? earliest : deadline) - now : 100;
    this.#alarm = setTimeout(
      () => (this.clock && this.clock.now() >= deadline ? this.send(closing) : this.#changed()),
      wait,
    );
  }
}

/**
 * @param {Table} table
 * @param {HTMLElement} root
 * @param {TableOptions} options
 * @returns {Host}
 */
function hostOf(table, root, { kind, mode, start, signal }) {
  const { tools, bar, motion, clock } = table;
  return {
    root,
    tools,
    kind,
    mode,
    start,
    bar,
    motion,
    clock,
    signal,
    get scene() {
      return table.scene;
    },
    get steps() {
      return table.steps;
    },
    get ready() {
      return table.state === 'ready';
    },
    get waiting() {
      return table.waiting && table.state === 'busy';
    },
    confirm: (question, consequence, label) => table.confirm(question, consequence, label),
    send: (input) => table.send(input),
    say: (text) => table.say(text),
    announce: (text) => table.announce(text),
  };
}
