// Playing, pausing, stepping and seeking through a recorded game, or through a line that branches from it.

import { button, html, set } from '../../lib/dom.js';
import { readPosition, signed } from '../../lib/text.js';
import { animationSpeed } from '../settings.js';
import { Table } from '../table.js';
import { select } from './forms.js';
import { onKeys } from './gestures.js';

/** @import { Scene, Step } from '../../lib/types.js' */

const BETWEEN_MOVES_MS = 450;

/**
 * @param {readonly Step[]} steps
 * @param {number} [inputs] By default, all.
 * @returns {number} How many moves the first inputs make. A bounce is none.
 */
export function countMoves(steps, inputs) {
  return steps.slice(0, inputs).filter((step) => step.accepted).length;
}

/**
 * @param {{start: string, steps: Step[], over: boolean}} game
 * @param {number} at
 * @returns {Scene} The game after that many inputs.
 */
export function sceneAt({ start, steps, over }, at) {
  const { position, score } = steps[at - 1] ?? {
    position: start,
    score: Number(readPosition(start).fields.score ?? 0),
  };
  return { position, score, legal: [], over: over && at === steps.length };
}

/** It fires `moved` when it has come to rest on a position. */
export class Playback extends EventTarget {
  /** How many inputs lead to the position that is shown. */
  at = 0;
  /** @type {number | null} While another line is shown: how many of its inputs are the game's. */
  branchedAt = null;
  caption = html('p', { class: 'caption' });
  #playing = false;
  #speed = 1;
  #timer = 0;
  /** @type {Promise<unknown>} What is asked for happens in turn. */
  #queue = Promise.resolve();
  #toggle = button('Play', () => this.#play(!this.#playing), { class: 'primary' });

  /**
   * @param {import('../catalog.js').Game} game
   * @param {import('../answers.js').PracticeView} played
   * @param {AbortSignal} signal
   */
  constructor(game, played, signal) {
    super();
    this.game = game;
    this.played = played;
    /** The game, or the other line. */
    this.shown = played;
    const { mode, start } = played;
    const scene = sceneAt(played, 0);
    this.table = new Table({ game, kind: 'replay', mode, start, scene, steps: [], time: 0, signal });
    this.slider = html('input', {
      type: 'range',
      min: 0,
      max: played.steps.length,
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
      Home: () => this.#interrupt(() => this.#jump(this.branchedAt ?? 0)),
      ArrowLeft: () => this.#interrupt(() => this.#jump(Math.max(this.at - 1, this.branchedAt ?? 0))),
      ' ': () => this.#play(!this.#playing),
      ArrowRight: () => this.#forward(),
      End: () => this.#interrupt(() => this.#jump(this.shown.steps.length)),
    };
    /** @type {(glyph: string, label: string, key: string) => HTMLElement} */
    const control = (glyph, label, key) => button(glyph, () => keys[key]?.(), { 'aria-label': label, title: label });
    this.transport = html(
      'div',
      { class: 'transport' },
      control('«', 'Start', 'Home'),
      control('‹', 'Step back', 'ArrowLeft'),
      this.#toggle,
      control('›', 'Step forward', 'ArrowRight'),
      control('»', 'End', 'End'),
      speeds,
    );
    onKeys(signal, (event) => Boolean(keys[event.key]?.() ?? keys[event.key]));
    signal.addEventListener('abort', () => this.#play(false));
    this.#moved();
  }

  /**
   * Shows the game itself, after so many inputs.
   * @param {number} at
   * @returns {Promise<unknown>}
   */
  seek(at) {
    return this.#interrupt(() => {
      [this.shown, this.branchedAt] = [this.played, null];
      this.#jump(at);
    });
  }

  /**
   * Leaves the game for another line, and makes its first move.
   * @param {number} at How many of its inputs are the game's.
   * @param {import('../answers.js').PracticeView} line
   * @returns {Promise<unknown>}
   */
  async branch(at, line) {
    await this.#interrupt(() => {
      [this.shown, this.branchedAt] = [line, at];
      this.#jump(at);
    });
    return this.#forward();
  }

  /** Tells of the position again, unless it is on its way to the next. */
  refresh() {
    if (this.table.state !== 'busy') this.#jump(this.at);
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
    const steps = this.shown.steps.slice(0, at);
    this.at = at;
    this.table.show(sceneAt(this.shown, at), steps, steps.at(-1)?.time ?? 0);
    this.#moved();
  }

  async #advance() {
    const step = this.shown.steps[this.at];
    if (!step) return;
    await this.table.hold(() => this.table.play(step, sceneAt(this.shown, this.at + 1)));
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
      if (this.at === this.shown.steps.length) this.#jump(this.branchedAt ?? 0);
      await this.#advance();
      clearTimeout(this.#timer);
      if (this.at === this.shown.steps.length) this.#play(false);
      else if (this.#playing) this.#timer = setTimeout(() => this.#play(true), BETWEEN_MOVES_MS / this.#speed);
    });
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#speed = speed;
    this.table.motion.speed = speed * animationSpeed();
  }

  /** @returns {string} The input that has just been shown. */
  #describe() {
    const { at, shown, branchedAt } = this;
    const [step, moves] = [shown.steps[at - 1], countMoves(shown.steps, at)];
    if (at === branchedAt) return `The better line, before move ${moves + 1}`;
    if (!step) return 'The start';
    const input = this.game.describe(step.input);
    if (!step.accepted) return `${input} went back, and is no move`;
    const move = branchedAt === null ? `Move ${moves} of ${countMoves(shown.steps)}` : `The better line, move ${moves}`;
    return `${move}: ${input} (${signed(step.score - sceneAt(shown, at - 1).score)})`;
  }

  #moved() {
    this.caption.textContent = this.#describe();
    this.dispatchEvent(new Event('moved'));
    set(this.slider, { 'aria-valuetext': this.caption.textContent }).value = String(this.branchedAt ?? this.at);
  }
}
