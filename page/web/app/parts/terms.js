// A contest's name, kind, state and terms, in the player's words.

import { html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { badge } from './layout.js';
import { when } from './lists.js';

/** @import { Contest } from '../answers.js' */
/** @import { Game } from '../catalog.js' */

/** An open contest is not called so, since that would say that it is running. */
export const KIND_NAMES = { open: 'Known seed', sealed: 'Sealed' };

export const STATE_NAMES = { scheduled: 'Not yet open', running: 'Running', closed: 'Closed' };

/**
 * @param {{name: string, daily: boolean}} contest
 * @param {Game | undefined} game
 * @returns {string} Its name. The server names a daily contest by its game's id.
 */
export function contestTitle({ name, daily }, game) {
  return daily && game ? name.replace(`Daily ${game.id},`, () => `Daily ${game.title},`) : name;
}

/**
 * @param {Contest} contest
 * @param {Game} game
 */
export function contestBadges({ mode, kind, state, private: hidden }, game) {
  return html(
    'p',
    { class: 'badges' },
    badge(game.name(mode)),
    badge(KIND_NAMES[kind]),
    hidden && badge('Private'),
    stateBadge(state),
  );
}

/** @param {Contest['state']} state */
export function stateBadge(state) {
  return badge(STATE_NAMES[state], state === 'running' ? 'good' : undefined);
}

/**
 * @param {boolean | undefined} entered
 * @returns {[string, string]}
 */
export function entryTerm(entered) {
  return ['Entry', entered ? 'You have entered' : 'With a code from the organiser'];
}

/** @param {Contest} contest */
export function terms({ state, opens, closes, attempts, ranking, entrants, entered, held, goal, hints }) {
  /** @type {[string, import('../../lib/dom.js').Child][]} */
  const lines = [[state === 'closed' ? 'Closed' : 'Closes', closes ? when(closes) : 'Never']];
  if (state === 'scheduled') lines.unshift(['Opens', when(opens)]);
  const counting = ranking === 'sum' ? 'they are added up' : 'the best counts';
  if (attempts) lines.push(['Attempts', attempts === 1 ? 'One' : `${attempts}; ${counting}`]);
  if (goal === 'win') lines.push(['Goal', 'Only a win counts']);
  if (hints) lines.push(['Hints', 'Allowed']);
  if (entrants) lines.push(entryTerm(entered));
  if (held) lines.push(['On hold', 'The server was restored from a backup. The organiser must resume or close it']);
  return facts(lines);
}
