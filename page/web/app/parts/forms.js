// Forms, and buttons whose work can fail.

import { button, html, set } from '../../lib/dom.js';
import { explain } from '../api.js';
import { buttonRow } from './layout.js';

/** @import { Attributes, Child } from '../../lib/dom.js' */

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 * @returns {HTMLElement}
 */
export function field(label, control, help) {
  return html('label', { class: 'field' }, html('span', {}, label), control, help && html('small', {}, help));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {string} [help]
 * @returns {HTMLElement}
 */
export function checkbox(label, input, help) {
  const box = set(input, { type: 'checkbox' });
  return html('label', { class: 'field tick' }, box, html('span', {}, label), help && html('small', {}, help));
}

/**
 * @param {Attributes} attributes
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function select(attributes, options, chosen) {
  return html(
    'select',
    attributes,
    options.map(([value, label]) => html('option', { value, selected: value === chosen }, label)),
  );
}

/**
 * Runs work for a button, once at a time, and shows why it failed.
 * @param {HTMLButtonElement} pressed
 * @param {HTMLElement} problem
 * @param {() => unknown} work
 */
async function attempt(pressed, problem, work) {
  if (pressed.ariaDisabled) return;
  set(pressed, { 'aria-disabled': 'true' });
  problem.textContent = '';
  try {
    await work();
  } catch (error) {
    problem.textContent = explain(error);
  }
  set(pressed, { 'aria-disabled': null });
}

/**
 * @param {Child[]} content
 * @param {string} label Of the button that sends it.
 * @param {(values: Record<string, string>) => unknown} work
 * @param {Child} [others] More buttons.
 * @returns {HTMLFormElement}
 */
export function form(content, label, work, others) {
  const submit = html('button', { type: 'submit', class: 'primary' }, label);
  const problem = html('p', { class: 'problem', role: 'alert' });
  const element = html('form', {}, ...content, problem, buttonRow(submit, others));
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    void attempt(submit, problem, () => work(values));
  });
  return element;
}

/**
 * A button, with room for why its work failed.
 * @param {string} label
 * @param {() => unknown} work
 * @param {Attributes} [attributes]
 * @returns {HTMLElement}
 */
export function action(label, work, attributes) {
  const problem = html('span', { class: 'problem', role: 'alert' });
  const pressed = button(label, () => attempt(pressed, problem, work), attributes);
  return html('span', { class: 'action' }, pressed, problem);
}

/**
 * A line to copy.
 * @param {string} label
 * @param {string} text
 * @returns {HTMLElement}
 */
export function copyable(label, text) {
  const input = html('input', { readonly: true, value: text, onfocus: (event) => event.target.select() });
  const copy = button('Copy', async () => {
    input.select();
    // The clipboard is closed to a page on plain HTTP; the text is then at least selected.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = copied ? 'Copied' : 'Selected';
  });
  return html('div', { class: 'copyable' }, field(label, input), copy);
}

/**
 * @param {string | Date | null} moment
 * @returns {string} As a `datetime-local` input holds it.
 */
export function localTime(moment) {
  const time = moment && new Date(moment);
  return time ? new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : '';
}
