// The screen around a game that is being played: its buttons, its keys, its pause and its results.

import { button, fill, html, set } from '../../lib/dom.js';
import { explain } from '../api.js';
import { confirm, howToPlay } from './dialogs.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} [key] As `KeyboardEvent.key` has it, in lower case.
 * @property {() => unknown} run
 * @property {() => boolean} [enabled] By default, while the table is ready.
 */

/**
 * @typedef {object} Sitting
 * @property {import('../catalog.js').Game} game
 * @property {import('../table.js').Table} table
 * @property {string} title
 * @property {Child} about
 * @property {Command[]} commands
 * @property {boolean} pausable
 * @property {() => unknown} exit
 * @property {() => Promise<{panel: HTMLElement, again?: () => unknown}>} finish Makes the results.
 */

/**
 * @param {import('../router.js').Visit} visit
 * @param {Sitting} sitting
 */
export function sit(visit, sitting) {
  const { table, title } = sitting;
  const commands = [...sitting.commands, ...commonCommands(sitting)];
  for (const command of commands) if (sitting.game.module.keys?.includes(command.key ?? '')) delete command.key;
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
    commands.forEach((command, index) =>
      set(/** @type {HTMLElement} */ (buttons[index]), { 'aria-disabled': !isEnabled(command) && 'true' }),
    );
    if (table.state === 'busy' || finished === table.scene.over) return;
    finished = table.scene.over;
    again = undefined;
    fill(results);
    const made = finished ? await sitting.finish().catch((error) => table.say(explain(error))) : null;
    if (!made || !finished) return;
    again = made.again;
    fill(results, made.panel).querySelector('h2')?.focus();
  };

  onKeys(visit.signal, (event) => {
    if (table.state === 'ready' && table.view.key?.(event)) return true;
    if (event.key === 'Enter' && again && !event.repeat) again();
    const command = commands.find(({ key }) => key === event.key.toLowerCase());
    if (!event.repeat) void run(command);
    // Arrows and the space bar must not scroll the board away during an animation.
    return Boolean(command) || event.key === 'Enter' || (table.state === 'busy' && /^(Arrow| $)/.test(event.key));
  });
  if (sitting.pausable) watchPause(table, visit.signal);
  table.addEventListener('change', update);

  const side = html('div', { class: 'side' }, controls, html('div', { class: 'about' }, sitting.about));
  visit.show(title, html('div', { class: 'sitting' }, html('h1', {}, title), table.element, results, side));
  table.focus();
  void update();
}

/**
 * @param {Sitting} sitting
 * @returns {Command[]}
 */
function commonCommands({ game, table, pausable, exit }) {
  /**
   * @template T
   * @param {() => Promise<T>} asking
   */
  const stopped = async (asking) => {
    const was = table.paused;
    if (pausable) table.pause(true);
    const answer = await asking();
    table.pause(was);
    return answer;
  };
  const leave = async () => {
    const asking = () => confirm('Leave this game?', 'It ends here, without a result.', 'Leave');
    if (!pausable || table.scene.over || (await stopped(asking))) exit();
  };
  const pause = { label: 'Pause', key: 'p', run: () => table.pause(!table.paused), enabled: () => !table.scene.over };
  const calm = () => Boolean(table.clock) || table.state !== 'busy';
  return [
    ...(pausable ? [pause] : []),
    { label: 'How to Play', run: () => stopped(() => howToPlay(game)), enabled: calm },
    { label: 'Exit', key: 'escape', run: leave, enabled: calm },
  ];
}

/**
 * A hidden tab pauses the game. In a pause, a click resumes it, but for one on a link, on Exit or on the game's own tools.
 * @param {import('../table.js').Table} table
 * @param {AbortSignal} signal
 */
function watchPause(table, signal) {
  document.addEventListener('visibilitychange', () => document.hidden && table.pause(true), { signal });
  /** @param {MouseEvent} event */
  const resume = (event) => {
    if (!table.paused || /** @type {Element} */ (event.target).closest('a, dialog, .tools, [aria-keyshortcuts=escape]'))
      return;
    event.stopPropagation();
    table.pause(false);
  };
  document.addEventListener('click', resume, { signal, capture: true });
}

/**
 * Listens for the keys that are not meant for a field, a button, a dialog or the browser.
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => boolean} take True if it took the key.
 */
export function onKeys(signal, take) {
  /** @param {KeyboardEvent} event */
  const listen = (event) => {
    const target = /** @type {Element} */ (event.target);
    const presses = (event.key === 'Enter' || event.key === ' ') && target.closest('a, button, summary');
    const types = target.closest('input, select, textarea') || document.querySelector('dialog[open]');
    if (!presses && !types && !event.ctrlKey && !event.metaKey && !event.altKey && take(event)) event.preventDefault();
  };
  document.addEventListener('keydown', listen, { signal });
}
