// The figures above the board.

import { html, set } from './dom.js';
import { number } from './text.js';

export class Bar {
  element = html('div', { class: 'bar' });
  /** @type {Map<string, {box: HTMLElement, value: HTMLElement}>} */
  #figures = new Map();
  #score = 0;

  constructor() {
    this.score = 0;
  }

  /** The score that is shown. A view raises it as its animation goes. */
  get score() {
    return this.#score;
  }

  set score(score) {
    this.#score = score;
    this.figure('Score', score).dataset.score = String(score);
  }

  /**
   * Shows a figure. They stand from left to right in the order in which they were first shown.
   * @param {string} label
   * @param {string | number} value
   * @param {'good' | 'warning' | null} [tone]
   * @returns {HTMLElement}
   */
  figure(label, value, tone = null) {
    const figure = this.#figures.get(label) ?? this.#add(label);
    const text = typeof value === 'number' ? number(value) : value;
    if (figure.value.textContent !== text) figure.value.textContent = text;
    return set(figure.box, { 'data-tone': tone });
  }

  /** @param {string} label */
  #add(label) {
    const value = html('b');
    const box = html('p', { 'data-figure': label }, html('span', {}, `${label}:`), ' ', value);
    this.element.append(box);
    this.#figures.set(label, { box, value });
    return { box, value };
  }
}
