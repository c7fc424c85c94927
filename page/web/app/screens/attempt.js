// An attempt at a sealed contest. The server holds the seed and the clock, so there is no undo, hint, pause or restart.

import { html } from '../../lib/dom.js';
import { checkPlayer, player } from '../account.js';
import { ApiError, isRefusal, path, request } from '../api.js';
import { findGame } from '../catalog.js';
import { pendingInput, sendInput } from '../outbox.js';
import { confirm } from '../parts/dialogs.js';
import { badge, linkButton, muted, paragraph } from '../parts/layout.js';
import { ownStanding } from '../parts/leaderboard.js';
import { named } from '../parts/lists.js';
import { deferred, resultsPanel, standing } from '../parts/results.js';
import { runPlayLoop } from '../parts/play-loop.js';
import { contestTitle } from '../parts/terms.js';
import { go, refresh, replace } from '../router.js';
import { noteScore } from '../saved.js';
import { Table } from '../table.js';

/** @import { Contest, GameState } from '../answers.js' */

/** @param {import('../router.js').Visit} visit */
export async function attemptScreen(visit) {
  const { id, signal } = visit;
  const me = player();
  if (!me)
    throw new ApiError(401, 'this attempt is not yours: sign in with your link, from Profile on your other device');
  const problem = await checkPlayer(signal);
  if (problem) throw new ApiError(403, problem);
  const auth = { token: me.token, signal };
  const pending = pendingInput(id);
  // If it is refused, the attempt has gone on without it.
  if (pending) await sendInput(pending, { signal }).catch((error) => isRefusal(error) || Promise.reject(error));
  const [attempt, asked] = [await request(path`attempts/${id}`, auth), performance.now()];
  const home = path`#/contest/${attempt.contest}`;
  if (attempt.abandoned) return replace(home);
  /** @type {[Contest, GameState]} */
  const [contest, transcript] = await Promise.all([
    request(path`contests/${attempt.contest}`, auth),
    request(path`attempts/${id}/steps`, auth),
  ]);
  const game = await findGame(contest.game, contest.rules, signal);
  const clock = game.info.timed ? ' The attempt’s clock runs on.' : '';
  const meanwhile = `Your move is kept, and will be sent.${clock}`;

  const table = new Table({
    game,
    kind: 'sealed',
    mode: contest.mode,
    start: transcript.start,
    scene: transcript,
    steps: transcript.steps,
    time: attempt.time === undefined ? (transcript.steps.at(-1)?.time ?? 0) : attempt.time + performance.now() - asked,
    signal,
    async submit(input, index) {
      const move = { attempt: id, index, input, token: me.token, player: me.id };
      const outcome = await sendInput(move, { signal, meanwhile }).catch((error) => {
        // Another device has moved, the contest has closed, or the token no longer works.
        if (isRefusal(error) && error.status !== 422) refresh();
        throw error;
      });
      return { step: outcome, scene: outcome };
    },
  });
  const consequence = `The attempt counts. You can come back to it until the contest closes${table.clock ? ', but its clock keeps running' : ''}.`;
  const guard = () => visit.guard(table.scene.over ? null : () => confirm('Leave this attempt?', consequence, 'Leave'));
  table.addEventListener('change', guard);
  guard();

  runPlayLoop(visit, {
    game,
    table,
    title: game.name(contest.mode),
    about: [
      paragraph(
        `Attempt ${attempt.attempt} of ${contest.attempts} at `,
        html('a', { href: home }, named(contestTitle(contest, game))),
      ),
      paragraph(
        'The contest is sealed: every move counts, and is kept on the server.',
        table.clock && ' Its clock never stops.',
      ),
    ],
    commands: [],
    exit: () => go(home),
    async finish() {
      /** @type {[GameState, {receipt: import('../answers.js').Receipt}]} */
      const [whole, { receipt }] = await Promise.all([
        request(path`attempts/${id}/steps`, auth),
        request(path`attempts/${id}`, auth),
      ]);
      const panel = resultsPanel(
        game,
        { ...whole, mode: contest.mode },
        {
          record: !contest.position && noteScore(game.id, contest.mode, whole.score),
          verdict: badge('✓ Played and signed by the server', 'good'),
          actions: linkButton('Leaderboard', home, 'primary'),
          more: [
            deferred('Finding your rank…', async () => {
              const { entry, results } = await ownStanding(contest.id, me, signal);
              return standing(entry, results.find(({ result }) => result === receipt.result) ?? { receipt });
            }),
            muted('The replay holds the seed, so it is shown after the close.'),
          ],
        },
      );
      return { panel };
    },
  });
}
