// The results of a game.

import { fill, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { number, titled } from '../../lib/text.js';
import { ask, explain } from '../api.js';
import { linkTo } from '../router.js';
import { receiptButton, replayButton } from './files.js';
import { copyable } from './forms.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Results, Story } from '../../lib/types.js' */
/** @import { Receipt, Told, Verdict } from '../shapes.js' */

/**
 * @param {import('../catalog.js').Game} game
 * @param {Story} story
 * @param {{record: boolean, verdict: Child, actions: Child, more: Child[]}} parts
 * @returns {HTMLElement}
 */
export function resultsPanel(game, story, { record, verdict, actions, more }) {
  /** @type {Results} */
  const results = game.module.results?.(story) ?? {
    lines: Object.entries(story.tallies).map(([name, value]) => [titled(name), value]),
  };
  return html(
    'section',
    { class: `results card game-${game.id}`, 'aria-label': 'Results' },
    html('h2', { tabindex: -1 }, results.headline ?? (story.won ? 'You win!' : 'Game over')),
    html(
      'p',
      { class: 'final' },
      html('span', {}, 'Final score'),
      ' ',
      html('b', { 'data-final': story.score }, number(story.score)),
    ),
    html('div', { class: 'badges' }, verdict, record && html('span', { class: 'badge record' }, '★ Your best yet')),
    facts(results.lines.map(([label, value]) => [label, typeof value === 'number' ? number(value) : value])),
    results.more,
    html('p', { class: 'actions' }, actions),
    ...more,
  );
}

/**
 * A place that is filled when an answer comes.
 * @param {string} meanwhile
 * @param {() => Promise<Child[]>} work
 * @returns {HTMLElement}
 */
export function later(meanwhile, work) {
  const element = html('div', { class: 'later', role: 'status' }, html('p', { class: 'muted' }, meanwhile));
  work().then(
    (content) => fill(element, ...content),
    (error) => fill(element, html('p', { class: 'muted' }, explain(error))),
  );
  return element;
}

/**
 * @param {Verdict} verdict
 * @returns {HTMLElement}
 */
export function verdictBadge({ valid, score = 0 }) {
  return html(
    'span',
    { class: `badge ${valid ? 'good' : 'bad'}` },
    valid ? `✓ Verified at ${number(score)}` : '✗ Not valid',
  );
}

/**
 * @param {string} replay
 * @param {AbortSignal} signal
 */
export function verified(replay, signal) {
  return later('Verifying…', async () => [verdictBadge(await ask('verify', { body: replay, signal }))]);
}

/**
 * @param {Told} told
 * @param {AbortSignal} signal
 */
export function solverScore({ replay, score }, signal) {
  return later('The solver is trying the same seed…', async () => {
    /** @type {{score: number, optimal: boolean, replay: string}} */
    const solved = await ask('solve', { body: replay, signal });
    const share =
      score > 0 &&
      solved.score > 0 &&
      score < solved.score &&
      ` You made ${Math.floor((100 * score) / solved.score) || 'under 1'}% of that.`;
    const how = solved.optimal ? ', and no game makes more.' : ' in a second, seeing the future.';
    const watch = html('a', { href: `#/watch/${solved.replay}` }, 'Watch its game');
    return [
      html(
        'p',
        {},
        'On this seed the solver makes ',
        html('b', { 'data-solver': solved.score }, number(solved.score)),
        how,
        share,
        ' ',
        watch,
      ),
    ];
  });
}

/**
 * @param {Told} told
 * @returns {Child[]}
 */
export function sharing(told) {
  const address = `#/watch/${told.replay}`;
  return [
    copyable('Share link', linkTo(address)),
    html('p', { class: 'actions' }, html('a', { class: 'button', href: address }, 'Review'), replayButton(told)),
  ];
}

/**
 * @param {number | null} rank
 * @param {Receipt} receipt
 * @returns {Child[]}
 */
export function standing(rank, receipt) {
  return [
    html(
      'p',
      {},
      rank ? ['Your rank is ', html('b', { 'data-rank': rank }, number(rank)), '. '] : '',
      `The server has signed a receipt for result ${receipt.result}.`,
    ),
    html('p', { class: 'actions' }, receiptButton(receipt)),
  ];
}
