// A replay's review: each move's grade, the moves that lost most, and the better move and its line on the board.

import { button, fill, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { counted, number, sentence, signed } from '../../lib/text.js';
import { needPlayer } from '../account.js';
import { ApiError, explain, isRefusal, path, request } from '../api.js';
import { action } from './forms.js';
import { buttonRow, paragraph, warning } from './layout.js';
import { countMoves } from './playback.js';

/** @import { Grade, PracticeView, Review, ReviewedMove } from '../answers.js' */

const DEEP_SECONDS = 20;
const POLL_MS = 600;

/** @type {Record<Grade, string>} */
const GRADES = { best: 'Best', good: 'Good', inaccuracy: 'Inaccuracy', mistake: 'Mistake', blunder: 'Blunder' };

export class Reviewer {
  element = html('section', { class: 'card review' });
  /** The way into the better line and out of it, for beside the playback's buttons. */
  lineButton = html('div', { class: 'line-button' });
  /** @type {Review | null} */
  #review = null;
  #progress = html('div', { role: 'status' });
  #start = buttonRow();

  /**
   * @param {import('./playback.js').Playback} playback
   * @param {import('./plot.js').Plot} plot
   * @param {AbortSignal} signal
   */
  constructor(playback, plot, signal) {
    this.playback = playback;
    this.plot = plot;
    this.signal = signal;
    const about = paragraph('Each move is rated against the solver’s hint, which cannot see the future either.');
    fill(
      this.#start,
      button('Review this game', () => this.start()),
    );
    fill(this.element, html('h2', {}, 'Review'), about, this.#start, this.#progress);
    playback.addEventListener('moved', () => this.#annotate());
  }

  start() {
    const options = { body: this.playback.played.replay, signal: this.signal, searches: true };
    return this.#work('Rating each move…', () => request('review', options), false);
  }

  /** @returns {ReviewedMove | null} The game's next move, if the review finds fault with it. */
  fault() {
    const { at, branchedAt } = this.playback;
    const move = this.#review?.moves[at];
    if (branchedAt !== null || !move?.grade) return null;
    const isFaulty = (move.grade !== 'best' && move.grade !== 'good') || this.#review?.worst.includes(at + 1);
    return isFaulty && (move.loss > 0 || move.lost_win) ? move : null;
  }

  #annotate() {
    const { table, caption, game, played, at, branchedAt } = this.playback;
    const [fault, last] = [this.fault(), this.#review?.moves[at - 1]];
    const hadFocus = this.lineButton.contains(document.activeElement);
    if (branchedAt !== null) {
      fill(
        this.lineButton,
        button('Back to the game', () => this.playback.seek(branchedAt)),
      );
    } else if (fault) {
      const [move, all] = [countMoves(played.steps, at + 1), countMoves(played.steps)];
      const loss = `${fault.exact ? '' : 'about '}${number(fault.loss)}`;
      const where = table.compare(fault.input, fault.best) ? 'dashed in red' : 'to come';
      caption.textContent = `Move ${move} of ${all}, ${where}: ${game.describe(fault.input)} (${fault.grade})`;
      const better = game.describe(fault.best);
      table.say(
        fault.lost_win
          ? `This threw a win away. Seen to win: ${better}.`
          : `Better by ${loss}: ${better}: ${fault.why}.`,
      );
      fill(
        this.lineButton,
        action('Step through the better line', () => this.#showLine(at, fault.line)),
      );
    } else {
      if (last?.accepted && last.grade) caption.append(` · ${GRADES[last.grade]}`);
      fill(this.lineButton);
    }
    if (hadFocus) this.lineButton.querySelector('button')?.focus({ preventScroll: true });
  }

  /**
   * The search did not know the draws to come, so its line is shown as far as the real ones allow it.
   * @param {number} at
   * @param {string[]} line
   * @returns {Promise<unknown>}
   */
  async #showLine(at, line) {
    const { game, rules, mode, seed, typed_start: typed, start, steps } = this.playback.played;
    const inputs = [...steps.slice(0, at).map((step) => step.input), ...line];
    const json = { game, rules, mode, seed, ...(typed && { position: start }), inputs, known: at };
    /** @type {PracticeView} */
    let view;
    try {
      view = await request('practice', { json, signal: this.signal });
    } catch (error) {
      if (!isRefusal(error) || line.length <= 1) throw error;
      return this.#showLine(at, line.slice(0, -1));
    }
    const bounce = view.steps.findIndex((step) => !step.accepted);
    if (bounce > 0) return this.#showLine(at, line.slice(0, bounce));
    return this.playback.branch(at, { ...view, steps: [...steps.slice(0, at), ...view.steps] });
  }

  /**
   * @param {string} meanwhile
   * @param {(bar: HTMLProgressElement) => Promise<Review | null>} fetch
   * @param {boolean} deep
   */
  async #work(meanwhile, fetch, deep) {
    const bar = html('progress', { max: 1 });
    this.#start.hidden = true;
    fill(this.#progress, html('label', { class: 'field' }, meanwhile, bar));
    try {
      const review = await fetch(bar);
      fill(this.#progress);
      if (review) this.#show(review, deep);
    } catch (error) {
      fill(this.#progress, warning(explain(error)));
    }
    this.#start.hidden = false;
  }

  /**
   * Has the server's queue review the game at length.
   * @param {HTMLProgressElement} bar
   * @returns {Promise<Review | null>}
   */
  async #runJob(bar) {
    const token = (await needPlayer())?.token;
    if (!token) return null;
    const json = { kind: 'review', replay: this.playback.played.replay, seconds: DEEP_SECONDS };
    let job = await request('jobs', { json, token, creates: 'job' });
    while (job.state !== 'done') {
      if (job.state === 'failed') throw new ApiError(422, job.error);
      if (job.state === 'cancelled') throw new ApiError(409, 'the review was cancelled');
      if (job.state === 'running') bar.value = job.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await request(path`jobs/${job.id}`, { token, signal: this.signal });
    }
    return job.result;
  }

  /**
   * @param {Review} review
   * @param {boolean} deep
   */
  #show(review, deep) {
    this.#review = review;
    const deeper = () => this.#work('Searching each move at length…', (bar) => this.#runJob(bar), true);
    const findings = review.accuracy !== null && this.#findings(review, review.accuracy);
    const note = review.note && paragraph(sentence(review.note));
    // A job has a larger total, which matters only if this one was too little.
    fill(this.#start, !deep && Boolean(review.note) && button('Deep review', deeper));
    const heading = html('h2', { tabindex: -1 }, deep ? 'Deep review' : 'Review');
    fill(this.element, heading, note, findings, this.#start, this.#progress);
    heading.focus({ preventScroll: true });
    this.plot.mark(review.worst);
    this.playback.refresh();
  }

  /**
   * @param {Review} review
   * @param {number} accuracy
   */
  #findings({ moves, luck, worst }, accuracy) {
    const { game, played, table } = this.playback;
    const counts = Object.entries(GRADES).map(([grade, name]) => {
      const count = moves.filter((move) => move.accepted && move.grade === grade).length;
      return html('li', { 'data-grade': grade }, html('b', {}, count), ' ', name);
    });
    const items = worst.map((input, index) => {
      const move = moves[input - 1];
      const seek = async () => {
        await this.playback.seek(input - 1);
        table.element.parentElement?.scrollIntoView();
      };
      const words = [
        `Move ${countMoves(played.steps, input)}: ${game.describe(move.input)} `,
        html('small', {}, move.grade),
      ];
      const cost = move.lost_win ? 'Lost a win' : signed(-move.loss);
      return html('li', {}, button([html('i', {}, index + 1), html('span', {}, words), html('b', {}, cost)], seek));
    });
    return [
      facts([
        ['Accuracy', `${number(accuracy)}%`],
        ['Points owed to luck', signed(luck)],
      ]),
      html(
        'ul',
        { class: 'grades', 'aria-label': `The grades of ${counted(countMoves(played.steps), 'move')}` },
        counts,
      ),
      ...(items.length > 0
        ? [html('h3', {}, 'The moves that lost most'), html('ol', { class: 'worst' }, items)]
        : [paragraph('The solver would change no move.')]),
    ];
  }
}
