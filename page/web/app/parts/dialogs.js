// Modal dialogs.

import { button, html } from '../../lib/dom.js';
import { form } from './forms.js';
import { shield } from './gestures.js';
import { buttonRow, paragraph } from './layout.js';

/** @import { Child } from '../../lib/dom.js' */

/** The second half of a double tap comes within this time, and must not answer the question that the first has raised. */
const DOUBLE_TAP_MS = 500;

/**
 * @param {string} title
 * @param {(close: () => void) => Child[]} content
 * @param {string} [classes]
 * @returns {Promise<void>} Settles when it has closed.
 */
function dialog(title, content, classes) {
  const element = html('dialog', { 'aria-label': title, class: classes });
  const close = () => element.close();
  element.append(html('div', {}, html('h2', { tabindex: -1 }, title), ...content(close)));
  document.body.append(element);
  element.showModal();
  shield(element, DOUBLE_TAP_MS);
  /** @type {HTMLElement} */ (element.querySelector('input:not([readonly])') ?? element.querySelector('h2')).focus();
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
  return askForm(question, [paragraph(consequence)], label, () => {});
}

/**
 * A dialog that asks nothing.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} label Of the button that closes it.
 * @param {string} [classes]
 */
export function tell(title, content, label, classes) {
  return dialog(title, (close) => [...content, buttonRow(button(label, close, { class: 'primary' }))], classes);
}

/** @param {import('../catalog.js').Game} game */
export function howToPlay(game) {
  return tell(`How to play ${game.title}`, [game.module.howToPlay()], 'Got it', `wide ${game.theme}`);
}
