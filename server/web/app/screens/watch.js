// The replay viewer: opening a replay, its verdict, and the way to play on from any move.

import { button, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { counted, number, sentence } from '../../lib/text.js';
import { Refusal, ask, explain } from '../api.js';
import { findGame } from '../catalog.js';
import { replayButton } from '../parts/files.js';
import { copyable, field, form } from '../parts/forms.js';
import { named } from '../parts/lists.js';
import { Playback } from '../parts/playback.js';
import { scorePlot } from '../parts/plot.js';
import { verdictBadge } from '../parts/results.js';
import { Reviewer } from '../parts/review.js';
import { go, linkTo } from '../router.js';
import { beginGame } from '../saved.js';

/** @import { Visit } from '../router.js' */
/** @import { Told, Verdict } from '../shapes.js' */

/** @typedef {{verdict: Verdict, played: Told | null}} Inspection */

const MOST_BYTES = 4 << 20;

/** @type {Inspection | null} A replay that has no link, since it is invalid, on its way to the screen. */
let handed = null;

/** @param {Visit} visit */
export async function watchScreen(visit) {
  const { id, show, signal } = visit;
  /** @type {Inspection | null} */
  const inspection = id && id !== 'opened' ? await ask('inspect', { body: id, signal }) : id ? handed : null;
  const problem = html('p', { class: 'problem', role: 'alert' });
  takeDrops(problem, signal);
  if (inspection?.played) return showGame(visit, inspection.verdict, inspection.played, problem);
  show(
    'Replays',
    html(
      'div',
      { class: 'narrow' },
      html('h1', {}, 'Watch a replay'),
      inspection && verdictCard(inspection.verdict, null),
      opener(problem),
    ),
  );
}

/** @param {string | Blob} replay */
async function open(replay) {
  if (replay instanceof Blob && replay.size > MOST_BYTES)
    throw new Refusal(413, 'this file is over 4 MiB, so it is no replay');
  /** @type {Inspection} */
  const { verdict, played } = (handed = await ask('inspect', { body: replay }));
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
  const pasted = () => open(text.value.replace(/^\s*https?:\S*#\/watch\//, '').replace(/^pp%3a/i, 'pp:'));
  return html(
    'section',
    { class: 'card' },
    form([field('Share code, link or JSON', text)], 'Watch', pasted),
    html('div', { class: 'drop' }, field('Or drop a replay’s file here, or choose one', file)),
    problem,
  );
}

/**
 * @param {Verdict} verdict
 * @param {Told | null} told
 */
function verdictCard(verdict, told) {
  const { valid, over, player, message = '', reason, at } = verdict;
  const shown =
    told && (told.steps.length > 0 ? `The game is shown as far as input ${told.steps.length}.` : 'Its start is shown.');
  const cut = valid && told && (told.over !== over || told.score !== verdict.score);
  return html(
    'section',
    { class: 'card verdict', 'aria-label': 'Verdict' },
    html(
      'p',
      { class: 'badges' },
      verdictBadge(verdict),
      valid && !over && html('span', { class: 'badge' }, 'Unfinished'),
      told?.typed_start && html('span', { class: 'badge' }, 'From a made position'),
    ),
    !valid && html('p', {}, sentence(message), ' ', shown),
    cut && html('p', {}, shown),
    !valid &&
      facts([
        ['Reason', html('code', {}, reason)],
        ...(at ? [/** @type {[string, string]} */ (['At input', number(at)])] : []),
      ]),
    valid &&
      told &&
      html(
        'p',
        {},
        counted(told.steps.length, 'input'),
        player && [', under the name ', named(player)],
        '. Seed ',
        html('code', {}, told.seed),
      ),
    valid &&
      told && [
        copyable('Share link', linkTo(`#/watch/${told.replay}`)),
        html(
          'p',
          { class: 'actions' },
          replayButton(told),
          html('a', { class: 'button', href: '#/watch' }, 'Open another'),
        ),
      ],
  );
}

/**
 * @param {Visit} visit
 * @param {Verdict} verdict
 * @param {Told} told
 * @param {HTMLElement} problem
 */
async function showGame({ show, signal }, verdict, told, problem) {
  const game = await findGame(told.game, told.rules, signal);
  const playback = new Playback(game, told, signal);
  const plot = scorePlot(playback);
  const reviewer =
    verdict.valid && told.steps.length > 0 ? new Reviewer(game, told.replay, playback, plot, signal) : null;
  const playOn = () => {
    const { rules, mode, seed, start } = told;
    const inputs = told.steps.slice(0, playback.at).map((step) => step.input);
    const suggestion = reviewer?.better();
    go(
      beginGame({
        game: game.id,
        rules,
        mode,
        seed,
        inputs,
        borrowed: inputs.length > 0,
        ...(told.typed_start && { position: start }),
        ...(suggestion && { suggestion }),
      }),
    );
  };
  const controls = html(
    'section',
    { class: 'card', 'aria-label': 'Playback' },
    playback.controls,
    plot.element,
    html('p', { class: 'actions' }, button('Play From Here', playOn), playback.table.tools),
  );
  const title = `Replay: ${game.name(told.mode)}`;
  const cards = verdict.valid
    ? [controls, reviewer?.element, verdictCard(verdict, told)]
    : [verdictCard(verdict, told), controls];
  show(
    title,
    html(
      'div',
      { class: 'sitting' },
      html('h1', {}, title),
      playback.table.element,
      html('div', { class: 'side' }, problem, cards),
    ),
  );
  if (!verdict.valid) void playback.seek(told.steps.length);
}
