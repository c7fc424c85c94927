// The screen around a game that is being played: its buttons, its keys, its pause and its results.

import { button, fill, html, set } from '../../lib/dom.js';
import { explain } from '../api.js';
import { howToPlay } from './dialogs.js';
import { fitBoard } from './fit.js';
import { onKeys, shield } from './gestures.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Table } from '../table.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} [key] As `KeyboardEvent.key` has it, in lower case.
 * @property {() => unknown} run
 * @property {() => boolean} [enabled] By default, while the table is ready.
 */

/**
 * @typedef {object} PlayLoop
 * @property {import('../catalog.js').Game} game
 * @property {Table} table
 * @property {string} title
 * @property {Child} about
 * @property {Command[]} commands
 * @property {() => unknown} exit
 * @property {() => Promise<{panel: HTMLElement, again?: () => unknown}>} finish Makes the results.
 */

/** A game can end while its player is still tapping: the results wait until they have stopped for this long. */
const REST_MS = 800;

/**
 * @param {import('../router.js').Visit} visit
 * @param {PlayLoop} loop
 */
export function runPlayLoop(visit, loop) {
  const { table, title } = loop;
  const commands = [...loop.commands, ...commonCommands(loop)];
  for (const command of commands) if (loop.game.module.keys?.includes(command.key ?? '')) delete command.key;
  const buttons = commands.map((command) =>
    button(command.label, () => run(command), { 'aria-keyshortcuts': command.key }),
  );
  const controls = html('div', { class: 'controls' }, buttons, table.tools);
  const results = html('div', { class: 'outcome' });
  /** @type {(() => unknown) | undefined} */
  let again;
  let finished = false;

  /** @param {Command} command */
  const isEnabled = (command) => command.enabled?.() ?? table.state === 'ready';
  /** @param {Command | undefined} command */
  const run = (command) => command && isEnabled(command) && command.run();

  const update = async () => {
    commands.forEach((command, index) => set(buttons[index], { 'aria-disabled': !isEnabled(command) && 'true' }));
    if (table.state === 'busy' || finished === table.scene.over) return;
    finished = table.scene.over;
    again = undefined;
    fill(results);
    const made = finished ? await loop.finish().catch((error) => table.say(explain(error))) : null;
    if (!made || !finished) return;
    again = made.again;
    shield(screen, REST_MS);
    fill(results, made.panel).querySelector('h2')?.focus();
  };

  onKeys(visit.signal, (event) => {
    if (table.state === 'ready' && table.view.key?.(event)) return true;
    const meant = !event.repeat && !(finished && screen.hasAttribute('data-shielded'));
    const command = commands.find(({ key }) => key === event.key.toLowerCase());
    if (meant) void (event.key === 'Enter' ? again?.() : run(command));
    // Arrows and the space bar must not scroll the board away during an animation.
    return Boolean(command) || event.key === 'Enter' || (table.state === 'busy' && /^(Arrow| $)/.test(event.key));
  });
  // A button that is clicked leaves the keyboard with the board.
  for (const part of [controls, table.element]) {
    part.addEventListener('mousedown', (event) => {
      if (!(/** @type {Element} */ (event.target).closest('button'))) return;
      event.preventDefault();
      table.focus();
    });
  }
  if (table.pausable) watchPause(table, visit.signal);
  table.addEventListener('change', update);

  const heading = html('div', { class: 'lead' }, html('h1', {}, title));
  const about = html('div', { class: 'side about' }, loop.about);
  const screen = html('div', { class: 'play-screen' }, heading, table.element, results, controls, about);
  visit.show(title, screen);
  fitBoard(table.element, [heading, table.element, controls], visit.signal);
  table.focus();
  void update();
}

/**
 * @param {PlayLoop} loop
 * @returns {Command[]}
 */
function commonCommands({ game, table, exit }) {
  const pause = { label: 'Pause', key: 'p', run: () => table.pause(!table.paused), enabled: () => !table.scene.over };
  const calm = () => Boolean(table.clock) || table.waiting || table.state !== 'busy';
  return [
    ...(table.pausable ? [pause] : []),
    { label: 'How to Play', run: () => table.pausedFor(() => howToPlay(game)), enabled: calm },
    { label: 'Exit', key: 'escape', run: exit, enabled: calm },
  ];
}

/**
 * A hidden tab pauses the game. In a pause, a click resumes it, but for one on a link, a button or a dialog.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
function watchPause(table, signal) {
  document.addEventListener('visibilitychange', () => document.hidden && table.pause(true), { signal });
  /** @param {MouseEvent} event */
  const resume = (event) => {
    if (!table.paused || /** @type {Element} */ (event.target).closest('a, button, dialog')) return;
    event.stopPropagation();
    table.pause(false);
  };
  document.addEventListener('click', resume, { signal, capture: true });
}
