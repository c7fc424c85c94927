// The replay viewer: opening a replay, its verdict, and the way to play on from any move.

import { button, html } from '../../lib/dom.js';
import { counted, sentence } from '../../lib/text.js';
import { ApiError, request, explain } from '../api.js';
import { findGame } from '../catalog.js';
import { replayButton } from '../parts/files.js';
import { fitBoard } from '../parts/fit.js';
import { copyable, field, form } from '../parts/forms.js';
import { badge, buttonRow, card, linkButton, paragraph } from '../parts/layout.js';
import { named } from '../parts/lists.js';
import { Playback, countMoves } from '../parts/playback.js';
import { scorePlot } from '../parts/plot.js';
import { verdictBadge } from '../parts/results.js';
import { Reviewer } from '../parts/review.js';
import { go, linkTo } from '../router.js';
import { beginGame } from '../saved.js';

/** @import { Visit } from '../router.js' */
/** @import { PracticeView, Verdict } from '../answers.js' */

/** @typedef {{verdict: Verdict, played: PracticeView | null}} Inspection */

const MOST_BYTES = 4 << 20;

/** @type {Inspection | null} A replay that has no link, since it is invalid, on its way to the screen. */
let handed = null;

/** @param {Visit} visit */
export async function watchScreen(visit) {
  const { id, show, signal } = visit;
  /** @type {Inspection | null} */
  const inspection = id && id !== 'opened' ? await request('inspect', { body: id, signal }) : id ? handed : null;
  const problem = html('p', { class: 'problem', role: 'alert' });
  takeDrops(problem, signal);
  if (inspection?.played) return showGame(visit, inspection.verdict, inspection.played, problem);
  show(
    'Replays',
    html(
      'div',
      { class: 'narrow' },
      html('h1', {}, 'Watch a replay'),
      inspection && html('div', { class: 'card' }, verdictLine(inspection.verdict, null)),
      opener(problem),
    ),
  );
}

/** @param {string | Blob} replay */
async function open(replay) {
  if (replay instanceof Blob && replay.size > MOST_BYTES)
    throw new ApiError(413, 'this file is over 4 MiB, so it is no replay');
  /** @type {Inspection} */
  const { verdict, played } = (handed = await request('inspect', { body: replay }));
  go(`#/watch/${verdict.valid && played ? played.replay : 'opened'}`);
}

/**
 * @param {File | undefined} file
 * @param {HTMLElement} problem
 */
function openFile(file, problem) {
  if (file) open(file).catch((error) => (problem.textContent = explain(error)));
}

/**
 * @param {HTMLElement} problem
 * @param {AbortSignal} signal
 */
function takeDrops(problem, signal) {
  document.addEventListener('dragover', (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const drop = (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    openFile(event.dataTransfer?.files[0], problem);
  };
  document.addEventListener('drop', drop, { signal });
}

/** @param {HTMLElement} problem */
function opener(problem) {
  const text = html('textarea', { name: 'replay', rows: 4, required: true, spellcheck: 'false', placeholder: 'pp:…' });
  const file = html('input', { type: 'file', onchange: (event) => openFile(event.target.files[0], problem) });
  const pasted = () =>
    open(
      text.value
        .replace(/^\s*https?:\S*#\/watch\//, '')
        .replace(/\?review\s*$/, '')
        .replace(/^pp%3a/i, 'pp:'),
    );
  return card(
    form([field('Share code, link or JSON', text)], 'Watch', pasted),
    html('div', { class: 'drop' }, field('Or drop a replay’s file here, or choose one', file)),
    problem,
  );
}

/**
 * @param {Verdict} verdict
 * @param {PracticeView | null} played
 */
function verdictLine(verdict, played) {
  const { valid, over, player, message = '', reason } = verdict;
  const steps = played?.steps ?? [];
  const shown = steps.length > 0 ? `The game is shown as far as input ${steps.length}.` : 'Its start is shown.';
  const isCut = played && (!valid || played.over !== over || played.score !== verdict.score);
  return html(
    'section',
    { class: 'verdict badges', 'aria-label': 'Verdict' },
    verdictBadge(verdict),
    valid && !over && badge('Unfinished'),
    played?.typed_start && badge('From a made position'),
    valid
      ? html('small', {}, counted(countMoves(steps), 'move'), player && [', under the name ', named(player)])
      : paragraph(sentence(message), ' ', html('code', {}, reason)),
    isCut && html('small', {}, shown),
  );
}

/** @param {PracticeView} played */
function sharingCard(played) {
  return card(
    paragraph('Seed ', html('code', {}, played.seed)),
    copyable('Share link', linkTo(`#/watch/${played.replay}`)),
    buttonRow(replayButton(played), linkButton('Open another', '#/watch')),
  );
}

/**
 * @param {Visit} visit
 * @param {Verdict} verdict
 * @param {PracticeView} played
 * @param {HTMLElement} problem
 */
async function showGame({ query, show, signal }, verdict, played, problem) {
  const game = await findGame(played.game, played.rules, signal);
  const playback = new Playback(game, played, signal);
  const { table } = playback;
  const plot = scorePlot(playback);
  const reviewer = verdict.valid && countMoves(played.steps) > 0 ? new Reviewer(playback, plot, signal) : null;
  const playOn = () => {
    const { rules, mode, seed, start, typed_start: typed } = played;
    const inputs = table.steps.map((step) => step.input);
    const fault = reviewer?.fault();
    const suggestion = fault ? { input: fault.best, why: fault.why } : undefined;
    const position = typed ? start : undefined;
    go(beginGame({ game: game.id, rules, mode, seed, position, inputs, borrowed: inputs.length > 0, suggestion }));
  };
  const title = `Replay: ${game.name(played.mode)}`;
  const lead = html('div', { class: 'lead' }, html('h1', {}, title), verdictLine(verdict, played));
  const controls = html(
    'section',
    { class: 'playback', 'aria-label': 'Playback' },
    playback.transport,
    html('div', { class: 'notes' }, playback.caption, reviewer?.lineButton),
  );
  const seeking = html(
    'div',
    { class: 'card seeking' },
    playback.slider,
    plot.element,
    buttonRow(button('Play From Here', playOn), table.tools),
  );
  const side = html(
    'div',
    { class: 'side' },
    problem,
    seeking,
    reviewer?.element,
    verdict.valid && sharingCard(played),
  );
  show(title, html('div', { class: 'play-screen viewer' }, lead, table.element, controls, side));
  fitBoard(table.element, [lead, table.element, controls], signal);
  if (!verdict.valid) void playback.seek(played.steps.length);
  if (reviewer && query.has('review')) {
    const reveal = () => playback.at === 0 && reviewer.element.scrollIntoView({ block: 'nearest' });
    void reviewer.start().then(reveal);
    reveal();
  }
}
