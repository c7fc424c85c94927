// A replay's review: the moves that lost most, and the better move on the board.

import { button, fill, html } from '../../lib/dom.js';
import { facts } from '../../lib/lesson.js';
import { number, signed, untimed } from '../../lib/text.js';
import { needPlayer } from '../account.js';
import { Refusal, ask, path } from '../api.js';
import { action } from './forms.js';

/** @import { Review } from '../shapes.js' */

const DEEP_SECONDS = 20;
const POLL_MS = 600;

export class Reviewer {
  element = html('section', { class: 'card review' });
  /** @type {Review | null} */
  #review = null;
  #progress = html('div', { role: 'status' });

  /**
   * @param {import('../catalog.js').Game} game
   * @param {string} replay
   * @param {import('./playback.js').Playback} playback
   * @param {import('./plot.js').Plot} plot
   * @param {AbortSignal} signal
   */
  constructor(game, replay, playback, plot, signal) {
    this.game = game;
    this.replay = replay;
    this.playback = playback;
    this.plot = plot;
    this.signal = signal;
    const quick = () => this.#work('Rating each move…', () => ask('review', { body: replay, signal }), false);
    const about = html('p', {}, 'Each move is rated against the solver’s hint, which cannot see the future either.');
    fill(
      this.element,
      html('h2', {}, 'Review'),
      about,
      html('p', { class: 'actions' }, action('Review this game', quick)),
      this.#progress,
    );
    playback.addEventListener('moved', () => this.#showBetter());
  }

  /** @returns {{input: string, why: string} | null} A better move than the next one, if the review has one. */
  better() {
    const move = this.#review?.moves[this.playback.at];
    return move && move.loss > 0 ? { input: move.best, why: move.why } : null;
  }

  #showBetter() {
    const { table, at } = this.playback;
    const [better, loss] = [this.better(), this.#review?.moves[at]?.loss ?? 0];
    table.view.mark(better && untimed(better.input));
    table.say(better ? `Better by ${number(loss)}: ${this.game.describe(better.input)}: ${better.why}.` : '');
  }

  /**
   * @param {string} meanwhile
   * @param {(bar: HTMLProgressElement) => Promise<Review | null>} fetch
   * @param {boolean} deep
   */
  async #work(meanwhile, fetch, deep) {
    const bar = html('progress', { max: 1 });
    fill(this.#progress, html('label', { class: 'field' }, meanwhile, bar));
    const review = await fetch(bar).finally(() => fill(this.#progress));
    if (review) this.#show(review, deep);
  }

  /**
   * Has the server's queue review the game at length.
   * @param {HTMLProgressElement} bar
   * @returns {Promise<Review | null>}
   */
  async #runJob(bar) {
    const token = (await needPlayer())?.token;
    if (!token) return null;
    let job = await ask('jobs', { json: { kind: 'review', replay: this.replay, seconds: DEEP_SECONDS }, token });
    while (job.state !== 'done') {
      if (job.state === 'failed') throw new Refusal(422, job.error);
      if (job.state === 'running') bar.value = job.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await ask(path`jobs/${job.id}`, { token, signal: this.signal });
    }
    return job.result;
  }

  /**
   * @param {Review} review
   * @param {boolean} deep
   */
  #show(review, deep) {
    this.#review = review;
    const worst = review.worst.map((move, index) => {
      const { input = '', loss = 0 } = review.moves[move - 1] ?? {};
      const seek = async () => {
        await this.playback.seek(move - 1);
        this.playback.table.element.scrollIntoView({ block: 'nearest' });
      };
      return html(
        'li',
        {},
        button(
          [
            html('i', {}, index + 1),
            html('span', {}, `Move ${move}: ${this.game.describe(input)}`),
            html('b', {}, signed(-loss)),
          ],
          seek,
        ),
      );
    });
    const deeper = () => this.#work('Searching each move at length…', (bar) => this.#runJob(bar), true);
    fill(
      this.element,
      html('h2', { tabindex: -1 }, deep ? 'Deep review' : 'Review'),
      facts([
        ['Accuracy', `${number(review.accuracy)}%`],
        ['Points owed to luck', signed(review.luck)],
      ]),
      worst.length > 0
        ? [html('h3', {}, 'The moves that lost most'), html('ol', { class: 'worst' }, worst)]
        : html('p', {}, 'The solver would change no move.'),
      !deep && html('p', { class: 'actions' }, action('Deep review', deeper)),
      this.#progress,
    )
      .querySelector('h2')
      ?.focus({ preventScroll: true });
    this.plot.mark(review.worst);
    this.#showBetter();
  }
}
