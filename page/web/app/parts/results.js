// The results of a game.

import { fill, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { number, titled } from '../../lib/text.js';
import { request, explain } from '../api.js';
import { linkTo } from '../router.js';
import { receiptButton, replayButton } from './files.js';
import { copyable } from './forms.js';
import { badge, buttonRow, linkButton, muted, paragraph, warning } from './layout.js';
import { named } from './lists.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Results, Transcript } from '../../lib/types.js' */
/** @import { Entry, PracticeView, Result, Verdict } from '../answers.js' */

/**
 * @param {import('../catalog.js').Game} game
 * @param {Transcript} transcript
 * @param {{record: boolean, verdict: Child, actions: Child, more: Child[]}} parts
 * @returns {HTMLElement}
 */
export function resultsPanel(game, transcript, { record, verdict, actions, more }) {
  /** @type {Results} */
  const results = game.module.results?.(transcript) ?? {
    lines: Object.entries(transcript.tallies).map(([name, value]) => [titled(name), value]),
  };
  return html(
    'section',
    { class: `results card game-${game.id}`, 'aria-label': 'Results' },
    html('h2', { tabindex: -1 }, results.headline ?? (transcript.won ? 'You win!' : 'Game over')),
    html(
      'p',
      { class: 'final' },
      html('span', {}, 'Final score'),
      ' ',
      html('b', { 'data-final': transcript.score }, number(transcript.score)),
    ),
    html('div', { class: 'badges' }, verdict, record && badge('★ Your best yet', 'record')),
    facts(results.lines.map(([label, value]) => [label, typeof value === 'number' ? number(value) : value])),
    results.more,
    buttonRow(actions),
    ...more,
  );
}

/**
 * A place that is filled when an answer comes.
 * @param {string} meanwhile
 * @param {() => Promise<Child[]>} work
 * @returns {HTMLElement}
 */
export function deferred(meanwhile, work) {
  const element = html('div', { class: 'deferred', role: 'status' }, muted(meanwhile));
  work().then(
    (content) => fill(element, ...content),
    (error) => fill(element, warning(explain(error))),
  );
  return element;
}

/**
 * @param {Verdict} verdict
 * @returns {HTMLElement}
 */
export function verdictBadge({ valid, score = 0 }) {
  return valid ? badge(`✓ Verified at ${number(score)}`, 'good') : badge('✗ Not valid', 'bad');
}

/**
 * @param {string} replay
 * @param {AbortSignal} signal
 */
export function verified(replay, signal) {
  return deferred('Verifying…', async () => [verdictBadge(await request('verify', { body: replay, signal }))]);
}

/**
 * @param {PracticeView} played
 * @param {AbortSignal} signal
 */
export function solverScore({ replay, score }, signal) {
  return deferred('The solver is trying the same seed…', async () => {
    /** @type {{score: number, optimal: boolean, estimate: {high: number | null}, replay: string}} */
    const solved = await request('solve', { body: replay, signal, searches: true });
    const share =
      score > 0 &&
      solved.score > 0 &&
      score < solved.score &&
      ` You made ${Math.floor((100 * score) / solved.score) || 'under 1'}% of that.`;
    const how = solved.optimal ? ', and no game makes more.' : ' in a second, seeing the future.';
    const { high } = solved.estimate;
    const beyond = high !== null && high > solved.score && ` A far longer search is unlikely to pass ${number(high)}.`;
    const watch = html('a', { href: `#/watch/${solved.replay}` }, 'Watch its game');
    return [
      paragraph(
        'On this seed the solver makes ',
        html('b', { 'data-solver': solved.score }, number(solved.score)),
        how,
        share,
        beyond,
        ' ',
        watch,
      ),
    ];
  });
}

/**
 * @param {PracticeView} played
 * @param {boolean} reviewable The server reviews no game of a running contest that has no hints.
 * @returns {Child[]}
 */
export function sharing(played, reviewable) {
  const address = `#/watch/${played.replay}`;
  const [label, href] = reviewable ? ['Review', `${address}?review`] : ['Watch', address];
  return [copyable('Share link', linkTo(address)), buttonRow(linkButton(label, href), replayButton(played))];
}

/**
 * @param {Entry | null} entry The player's place.
 * @param {Partial<Result>} result
 * @returns {Child[]}
 */
export function standing(entry, { receipt, struck, reason = '' }) {
  return [
    struck && warning('The organiser has struck this result out: ', named(reason)),
    paragraph(
      entry && ['Your rank is ', html('b', { 'data-rank': entry.rank }, number(entry.rank)), '. '],
      receipt && `The server has signed a receipt for result ${receipt.result}.`,
    ),
    receipt && buttonRow(receiptButton(receipt)),
  ];
}
