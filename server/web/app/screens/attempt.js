// An attempt at a sealed contest. The server holds the seed and the clock, so there is no undo, hint, pause or restart.

import { html } from '../../lib/dom.js';
import { player } from '../account.js';
import { Refusal, ask, path } from '../api.js';
import { findGame } from '../catalog.js';
import { confirm } from '../parts/dialogs.js';
import { ownStanding } from '../parts/leaderboard.js';
import { named } from '../parts/lists.js';
import { later, resultsPanel, standing } from '../parts/results.js';
import { sit } from '../parts/sitting.js';
import { go, refresh, replace } from '../router.js';
import { noteScore } from '../saved.js';
import { Table } from '../table.js';

/** @import { Contest, Standing } from '../shapes.js' */

/** @param {import('../router.js').Visit} visit */
export async function attemptScreen(visit) {
  const { id, signal } = visit;
  const me = player();
  if (!me)
    throw new Refusal(401, 'this attempt is not yours: sign in with your link, from Profile on your other device');
  const asking = { token: me.token, signal };
  const [attempt, asked] = [await ask(path`attempts/${id}`, asking), performance.now()];
  const home = path`#/contest/${attempt.contest}`;
  if (attempt.abandoned) return replace(home);
  /** @type {[Contest, Standing]} */
  const [contest, story] = await Promise.all([
    ask(path`contests/${attempt.contest}`, asking),
    ask(path`attempts/${id}/steps`, asking),
  ]);
  const game = await findGame(contest.game, contest.rules, signal);

  const table = new Table({
    game,
    kind: 'sealed',
    mode: contest.mode,
    start: story.start,
    scene: story,
    steps: story.steps,
    time: attempt.time === undefined ? (story.steps.at(-1)?.time ?? 0) : attempt.time + performance.now() - asked,
    signal,
    async submit(input, index) {
      const outcome = await ask(path`attempts/${id}/inputs`, { ...asking, json: { index, input } }).catch((error) => {
        // Another device has moved, or the contest has closed.
        if (error instanceof Refusal && error.status === 409) refresh();
        throw error;
      });
      return { step: outcome, scene: outcome };
    },
  });
  const consequence = `The attempt counts. You can come back to it until the contest closes${table.clock ? ', but its clock keeps running' : ''}.`;
  const guard = () => visit.guard(table.scene.over ? null : () => confirm('Leave this attempt?', consequence, 'Leave'));
  table.addEventListener('change', guard);
  guard();

  sit(visit, {
    game,
    table,
    title: game.name(contest.mode),
    about: [
      html(
        'p',
        {},
        `Attempt ${attempt.attempt} of ${contest.attempts} at `,
        html('a', { href: home }, named(contest.name)),
      ),
      html('p', {}, 'The contest is sealed: every move counts, and is kept on the server.'),
    ],
    commands: [],
    pausable: false,
    exit: () => go(home),
    async finish() {
      /** @type {[Standing, {receipt: import('../shapes.js').Receipt}]} */
      const [whole, { receipt }] = await Promise.all([
        ask(path`attempts/${id}/steps`, asking),
        ask(path`attempts/${id}`, asking),
      ]);
      const panel = resultsPanel(
        game,
        { ...whole, mode: contest.mode },
        {
          record: !contest.position && noteScore(game.id, contest.mode, whole.score),
          verdict: html('span', { class: 'badge good' }, '✓ Played and signed by the server'),
          actions: html('a', { class: 'button primary', href: home }, 'Leaderboard'),
          more: [
            later('Finding your rank…', async () =>
              standing((await ownStanding(contest.id, me, signal)).entry?.rank ?? null, receipt),
            ),
            html('p', { class: 'muted' }, 'The replay holds the seed, so it is shown after the close.'),
          ],
        },
      );
      return { panel };
    },
  });
}
