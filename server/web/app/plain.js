// The plain view: any game, from its position text and its list of inputs.

import { button, fill, html, set, svg } from '../lib/dom.js';
import { lesson } from '../lib/lesson.js';
import { readPosition, titled, untimed } from '../lib/text.js';

/** @import { GameModule, Host, View } from '../lib/types.js' */

/**
 * @param {import('./shapes.js').GameInfo} info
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
  const inputs = html('div', { class: 'inputs', role: 'group', 'aria-label': 'Inputs' });
  host.root.append(html('div', { class: 'plain' }, board, inputs));
  /** @type {string[]} */
  let rows = [];

  /** @param {string} position */
  const show = (position) => {
    const { fields, rows: read } = readPosition(position);
    rows = read;
    board.textContent = align(rows);
    for (const [name, value] of Object.entries(fields)) if (name !== 'score') host.bar.figure(titled(name), value);
  };

  const changed = () => {
    const buttons = [...inputs.querySelectorAll('button')];
    const { legal } = host.scene;
    if (legal.join() === buttons.map((it) => it.textContent).join()) return;
    const focused = buttons.find((it) => it === document.activeElement)?.textContent;
    const fresh = legal.map((input) => button(input, () => host.send(input)));
    fill(inputs, fresh);
    if (focused) (fresh.find((it) => it.textContent === focused) ?? fresh[0])?.focus();
  };

  return {
    show,
    changed,
    play: async (step) => show(step.position),
    drawn: () => rows.join('/'),
    mark(input) {
      for (const it of inputs.querySelectorAll('button'))
        set(it, { class: input !== null && it.textContent === untimed(input) && 'hinted' });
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
 * Lines up the columns of rows whose cells have commas or spaces between them.
 * @param {string[]} rows
 * @returns {string}
 */
function align(rows) {
  const cells = rows.map((row) => row.split(/[, ]/));
  const width = Math.max(...cells.flat().map((cell) => cell.length));
  return cells.map((row) => row.map((cell) => (row.length > 1 ? cell.padStart(width) : cell)).join(' ')).join('\n');
}
