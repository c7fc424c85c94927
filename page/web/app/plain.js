// The plain view: any game, from its position text and its list of inputs.

import { button, fill, html, set, svg } from '../lib/dom.js';
import { lesson } from '../lib/lesson.js';
import { number, readPosition, titled, untimed } from '../lib/text.js';

/** @import { GameModule, Host, Step, View } from '../lib/types.js' */

/**
 * @param {import('./answers.js').GameInfo} info
 * @returns {GameModule}
 */
export function plainModule(info) {
  const title = titled(info.game);
  const lettering = {
    x: 100,
    y: 58,
    'text-anchor': 'middle',
    fill: 'currentColor',
    'font-weight': 700,
    'font-size': Math.min(30, 300 / title.length),
  };
  return {
    title,
    tagline: info.about,
    picture: () => svg('svg', { viewBox: '0 0 200 100' }, svg('text', lettering, title)),
    howToPlay: () =>
      lesson(
        [
          { title: 'The game', text: info.about },
          { title: 'The inputs', text: info.how_to_type },
        ],
        [
          ['A button under the board', 'Makes that input'],
          ['An arrow key', 'Makes the input up, down, left or right, if there is one'],
        ],
      ),
    mount,
  };
}

/**
 * @param {Host} host
 * @returns {View}
 */
function mount(host) {
  const board = html('pre', { role: 'group', 'aria-label': 'The board', tabindex: 0 });
  const inputs = html('div', { class: 'inputs', role: 'group', 'aria-label': 'Inputs', tabindex: -1 });
  host.root.append(html('div', { class: 'plain' }, board, inputs));
  /** @type {string[]} */
  let rows = [];
  /** @type {HTMLElement[]} */
  let figures = [];

  /** @param {string} position */
  const show = (position) => {
    const { fields, rows: read } = readPosition(position);
    rows = read;
    board.textContent = align(rows);
    // A game may print a field in some positions only.
    for (const figure of figures) figure.remove();
    figures = Object.entries(fields)
      .filter(([name]) => name !== 'score')
      .map(([name, value]) => host.bar.figure(titled(name), value));
    host.bar.element.append(...figures);
  };

  const changed = () => {
    const buttons = [...inputs.querySelectorAll('button')];
    const { legal } = host.scene;
    if (legal.join() === buttons.map((it) => it.textContent).join()) return;
    const focused = buttons.find((it) => it === document.activeElement)?.textContent;
    const fresh = legal.map((input) => button(input, () => host.send(input)));
    fill(inputs, fresh);
    // The focus never passes to another input, which a second Enter would make.
    if (focused) (fresh.find((it) => it.textContent === focused) ?? inputs).focus();
  };

  return {
    show,
    changed,
    async play(step) {
      show(step.position);
      host.say(account(step, step.score - host.scene.score));
    },
    drawn: () => rows.join('/'),
    mark(input) {
      for (const it of inputs.querySelectorAll('button')) {
        const hinted = input !== null && it.textContent === untimed(input);
        set(it, { class: hinted && 'hinted' });
        if (hinted) centre(it, inputs);
      }
    },
    key(event) {
      const input = /^Arrow(\w+)$/.exec(event.key)?.[1]?.toLowerCase();
      if (!input || !host.scene.legal.includes(input)) return false;
      void host.send(input);
      return true;
    },
  };
}

/**
 * @param {Step} step
 * @param {number} gain
 * @returns {string} What an input did, as in `a1-b1: +30 (swap, clear)`.
 */
function account({ input, events }, gain) {
  const kinds = [...new Set(events.map((event) => event.type.replaceAll('_', ' ')))].join(', ');
  return `${untimed(input)}: ${gain < 0 ? '' : '+'}${number(gain)}${kinds && ` (${kinds})`}`;
}

/**
 * Scrolls a list, and not the page, until an item is in its middle.
 * @param {Element} item
 * @param {Element} list
 */
function centre(item, list) {
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/**
 * Lines up the columns of rows whose cells have commas or spaces between them.
 * @param {string[]} rows
 * @returns {string}
 */
function align(rows) {
  const cells = rows.map((row) => row.split(/[, ]/));
  const width = Math.max(...cells.flat().map((cell) => cell.length));
  return cells.map((row) => row.map((cell) => (row.length > 1 ? cell.padStart(width) : cell)).join(' ')).join('\n');
}
