// Modal dialogs.

import { button, html } from '../../lib/dom.js';
import { form } from './forms.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @param {string} title
 * @param {(close: () => void) => Child[]} content
 * @param {string} [classes]
 * @returns {Promise<void>} Settles when it has closed.
 */
export function dialog(title, content, classes) {
  const element = html('dialog', { 'aria-label': title, class: classes });
  const close = () => element.close();
  element.append(html('div', {}, html('h2', { tabindex: -1 }, title), ...content(close)));
  document.body.append(element);
  element.showModal();
  /** @type {HTMLElement | null} */ (element.querySelector('input'))?.focus();
  return new Promise((resolve) => {
    element.addEventListener('close', () => {
      element.remove();
      resolve();
    });
  });
}

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {string} label Of the button that says yes.
 * @param {(values: Record<string, string>) => unknown} work If it fails, the dialog stays and says why.
 * @returns {Promise<boolean>} Whether the work was done.
 */
export async function askForm(title, content, label, work) {
  let done = false;
  await dialog(title, (close) => {
    /** @param {Record<string, string>} values */
    const submit = async (values) => {
      await work(values);
      done = true;
      close();
    };
    return [form(content, label, submit, button('Cancel', close))];
  });
  return done;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} label Of the button that says yes.
 * @returns {Promise<boolean>}
 */
export function confirm(question, consequence, label) {
  return askForm(question, [html('p', {}, consequence)], label, () => {});
}

/**
 * @param {import('../catalog.js').Game} game
 * @returns {Promise<void>}
 */
export function howToPlay(game) {
  const done = (/** @type {() => void} */ close) =>
    html('p', { class: 'actions' }, button('Got it', close, { class: 'primary' }));
  return dialog(`How to play ${game.title}`, (close) => [game.module.howToPlay(), done(close)], `wide ${game.theme}`);
}
