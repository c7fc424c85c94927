// Playing, pausing, stepping and seeking through a recorded game.

import { button, html, set } from '../../lib/dom.js';
import { readPosition, signed } from '../../lib/text.js';
import { animationSpeed } from '../settings.js';
import { Table } from '../table.js';
import { select } from './forms.js';
import { onKeys } from './sitting.js';

/** @import { Scene } from '../../lib/types.js' */

const BETWEEN_MOVES_MS = 450;

/** It fires `moved` when it has come to rest on a position. */
export class Playback extends EventTarget {
  /** How many inputs lead to the position that is shown. */
  at = 0;
  #playing = false;
  #speed = 1;
  #timer = 0;
  /** @type {Promise<unknown>} What is asked for happens in turn. */
  #queue = Promise.resolve();
  #toggle = button('Play', () => this.#play(!this.#playing), { class: 'primary' });
  #caption = html('p', { class: 'caption' });
  #slider;

  /**
   * @param {import('../catalog.js').Game} game
   * @param {import('../shapes.js').Told} told
   * @param {AbortSignal} signal
   */
  constructor(game, told, signal) {
    super();
    this.game = game;
    this.told = told;
    const last = told.steps.length;
    this.table = new Table({
      game,
      kind: 'replay',
      mode: told.mode,
      start: told.start,
      scene: this.scene(0),
      steps: [],
      time: 0,
      signal,
    });
    this.#slider = html('input', {
      type: 'range',
      min: 0,
      max: last,
      value: 0,
      'aria-label': 'Move',
      oninput: (event) => this.seek(event.target.valueAsNumber),
    });
    const speeds = select(
      { 'aria-label': 'Speed', onchange: () => this.#setSpeed(Number(speeds.value)) },
      ['0.5', '1', '2', '4', '8'].map((it) => [it, `${it}×`]),
      '1',
    );

    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.#back(),
      ' ': () => this.#play(!this.#playing),
      ArrowRight: () => this.#forward(),
      End: () => this.seek(last),
    };
    /** @type {(glyph: string, label: string, key: string) => HTMLElement} */
    const control = (glyph, label, key) => button(glyph, () => keys[key]?.(), { 'aria-label': label, title: label });
    const transport = [
      control('«', 'Start', 'Home'),
      control('‹', 'Step back', 'ArrowLeft'),
      this.#toggle,
      control('›', 'Step forward', 'ArrowRight'),
      control('»', 'End', 'End'),
    ];
    this.controls = html(
      'div',
      {},
      html('div', { class: 'transport' }, transport, speeds),
      this.#caption,
      this.#slider,
    );
    onKeys(signal, (event) => Boolean(keys[event.key]?.() ?? keys[event.key]));
    signal.addEventListener('abort', () => this.#play(false));
    this.#moved();
  }

  /**
   * @param {number} at
   * @returns {Scene} The game after that many inputs.
   */
  scene(at) {
    const { start, steps, over } = this.told;
    const { position, score } = steps[at - 1] ?? {
      position: start,
      score: Number(readPosition(start).fields.score ?? 0),
    };
    return { position, score, legal: [], over: over && at === steps.length };
  }

  /**
   * @param {number} at
   * @returns {Promise<unknown>}
   */
  seek(at) {
    return this.#interrupt(() => this.#jump(at));
  }

  #back() {
    return this.#interrupt(() => this.#jump(Math.max(this.at - 1, 0)));
  }

  #forward() {
    return this.#interrupt(() => this.#advance());
  }

  /**
   * Stops, ends any animation at once, and then does something.
   * @param {() => unknown} work
   */
  #interrupt(work) {
    this.#play(false);
    return (this.#queue = this.table.motion.hurry(this.#queue).then(work));
  }

  /** @param {number} at */
  #jump(at) {
    const steps = this.told.steps.slice(0, at);
    this.at = at;
    this.table.show(this.scene(at), steps, steps.at(-1)?.time ?? 0);
    this.#moved();
  }

  async #advance() {
    const step = this.told.steps[this.at];
    if (!step) return;
    await this.table.hold(() => this.table.play(step, this.scene(this.at + 1)));
    this.at += 1;
    this.#moved();
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    this.#toggle.textContent = playing ? 'Pause' : 'Play';
    if (!playing) return;
    this.#queue = this.#queue.then(async () => {
      if (!this.#playing) return;
      if (this.at === this.told.steps.length) this.#jump(0);
      await this.#advance();
      clearTimeout(this.#timer);
      if (this.at === this.told.steps.length) this.#play(false);
      else if (this.#playing) this.#timer = setTimeout(() => this.#play(true), BETWEEN_MOVES_MS / this.#speed);
    });
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#speed = speed;
    this.table.motion.speed = speed * animationSpeed();
  }

  #moved() {
    const { at, told } = this;
    const step = told.steps[at - 1];
    const gain = step && (step.accepted ? signed(step.score - this.scene(at - 1).score) : 'went back');
    const caption = step
      ? `Move ${at} of ${told.steps.length}: ${this.game.describe(step.input)} (${gain})`
      : 'The start';
    this.#caption.textContent = caption;
    set(this.#slider, { 'aria-valuetext': caption }).value = String(at);
    this.dispatchEvent(new Event('moved'));
  }
}
