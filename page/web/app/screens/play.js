// A practice game, or one for an open contest. The browser keeps its inputs, and the server plays them.

import { button, html } from '../../lib/dom.js';
import { number, untimed } from '../../lib/text.js';
import { checkPlayer, player } from '../account.js';
import { ApiError, explain, path, request } from '../api.js';
import { findGame } from '../catalog.js';
import { obstacle } from '../entry.js';
import { deliver, pendingSubmission } from '../outbox.js';
import { badge, buttonRow, linkButton, paragraph, warning } from '../parts/layout.js';
import { ownStanding } from '../parts/leaderboard.js';
import { named } from '../parts/lists.js';
import { runPlayLoop } from '../parts/play-loop.js';
import { deferred, resultsPanel, sharing, solverScore, standing, verified } from '../parts/results.js';
import { Practice } from '../practice.js';
import { go, refresh, rename, replace } from '../router.js';
import { beginGame, bestScores, missesGoal, savedGame } from '../saved.js';
import { Table } from '../table.js';

/** @import { PracticeView } from '../answers.js' */
/** @import { Game } from '../catalog.js' */
/** @import { Visit } from '../router.js' */
/** @import { SavedGame } from '../saved.js' */

/** How often a contest's game asks whether it would still count. */
const CHECK_MS = 60_000;

/**
 * Starts the game that an address describes: `#/new/GAME?mode=&seed=&position=`.
 * @param {Visit} visit
 */
export function newScreen({ id, query }) {
  const given = ['mode', 'seed', 'position'].map((name) => [name, query.get(name)?.trim() || undefined]);
  replace(beginGame({ ...Object.fromEntries(given), game: id }));
}

/** @param {Visit} visit */
export async function playScreen(visit) {
  const { signal } = visit;
  const saved = savedGame(visit.id);
  if (!saved) throw new ApiError(404, 'this browser has no such game; to pass a game on, send its share link');
  const { contest } = saved;
  const reason = contest && !saved.over && (await obstacle(contest, signal));
  if (reason) return showObstacle(visit, saved, contest.id, reason);
  const practice = new Practice(saved, signal);
  const opened = await practice.open();
  const game = await findGame(opened.game, opened.rules, signal);
  /** @type {Table} */
  const table = new Table({
    game,
    kind: contest ? 'open' : 'practice',
    mode: opened.mode,
    start: opened.start,
    scene: opened,
    steps: opened.steps,
    time: Math.max(saved.time, opened.steps.at(-1)?.time ?? opened.earliest ?? 0),
    signal,
    submit: (input) => practice.submit(input, table.clock?.now() ?? 0),
  });
  practice.addEventListener('fork', () => rename(`#/play/${practice.saved.id}`));
  if (table.clock) keepTime(table, practice, signal);
  if (contest) watchContest(contest, table, practice, signal);

  const { mode, rules } = opened;
  const { seed, drawn, position } = practice.saved;
  const start = { game: game.id, mode, position };
  const same = { ...start, rules, seed, contest: contest && { ...contest, player: player()?.id } };
  const again = () => go(beginGame(contest ? same : start));
  const leave = () => go(contest ? path`#/contest/${contest.id}` : path`#/game/${game.id}`);
  const exit = async () => {
    // A contest's game is never dropped: it waits, paused, for its player.
    if (table.clock && !table.scene.over && !contest) {
      if (!(await table.confirm('Leave this game?', 'It ends here, without a result.', 'Leave'))) return;
      practice.abandon();
    }
    leave();
  };
  const restart = async () => {
    const underWay = table.steps.length > 0 && !table.scene.over;
    if (!underWay || (await table.confirm('Restart this game?', 'It stays in My games, unfinished.', 'Restart')))
      go(beginGame(drawn ? start : same));
  };
  const idle = () => table.state === 'ready' || table.state === 'over';
  // To undo a contest's finished game is to begin another, which must be checked as any other is.
  const undoAny = async () => {
    const wasOver = table.scene.over;
    if ((await undo(table, practice)) && wasOver && contest) refresh();
  };
  runPlayLoop(visit, {
    game,
    table,
    title: game.name(mode),
    about: about(practice.saved, bestScores(game.id)[mode]),
    exit,
    commands: [
      ...(contest && !contest.hints ? [] : [{ label: 'Hint', key: 'h', run: () => hint(game, table, opened) }]),
      { label: 'Undo', key: 'u', run: undoAny, enabled: () => idle() && table.steps.length > 0 },
      { label: 'Restart', key: 'r', run: restart, enabled: idle },
    ],
    finish: async () => ({ panel: results(game, practice, table, { again, leave }, signal), again }),
  });
  if (saved.suggestion && table.state === 'ready') showHint(game, table, saved.suggestion);
}

/**
 * @param {Visit} visit
 * @param {SavedGame} saved
 * @param {string} contest
 * @param {string} reason
 */
function showObstacle({ show }, saved, contest, reason) {
  const practise = () => go(beginGame({ ...saved, contest: undefined }));
  show(
    'This game would not count',
    html('h1', {}, 'This game would not count'),
    warning(reason),
    buttonRow(
      linkButton('See the contest', path`#/contest/${contest}`, 'primary'),
      button('Play it as practice', practise),
    ),
  );
}

/**
 * Shows the screen afresh, with the reason, once its game would no longer count.
 * @param {NonNullable<SavedGame['contest']>} contest
 * @param {Table} table
 * @param {Practice} practice
 * @param {AbortSignal} signal
 */
function watchContest(contest, table, practice, signal) {
  const check = async () => {
    const reason = !table.scene.over && !document.hidden && (await obstacle(contest).catch(() => null));
    if (reason && !table.scene.over && !signal.aborted) refresh();
  };
  const timer = setInterval(check, CHECK_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  // Another tab has erased its player. The next move here would store the game and their token again.
  addEventListener('storage', () => player() || savedGame(practice.saved.id) || refresh(), { signal });
}

/**
 * Saves the clock with the game. One that was under way comes back paused.
 * @param {Table} table
 * @param {Practice} practice
 * @param {AbortSignal} signal
 */
function keepTime(table, practice, signal) {
  if (practice.saved.time > 0 || document.hidden) table.pause(true);
  const save = () => practice.saveTime(table.clock?.now() ?? 0);
  table.addEventListener('change', save);
  addEventListener('pagehide', save, { signal });
  signal.addEventListener('abort', save);
}

/**
 * @param {SavedGame} saved
 * @param {number | undefined} best
 */
function about({ contest, seed, position, borrowed }, best) {
  const what = contest
    ? [
        'For ',
        html('a', { href: path`#/contest/${contest.id}` }, named(contest.name)),
        contest.goal === 'win' ? '. Your result is sent if you win.' : '. Your result is sent when the game ends.',
      ]
    : 'Practice.';
  return [
    paragraph(what, position && ' From a made position.', borrowed && ' Continued from a replay.'),
    best !== undefined && paragraph('Your best ', html('b', {}, number(best))),
    paragraph('Seed ', html('code', {}, seed)),
  ];
}

/**
 * The board stays open while the hint is sought. One that comes after a move is not shown.
 * @param {Game} game
 * @param {Table} table
 * @param {PracticeView} opened
 */
async function hint(game, table, { rules, mode }) {
  const { scene } = table;
  const isWanted = () => table.scene === scene && table.state !== 'busy';
  const json = { game: game.id, rules, mode, position: scene.position, top: 1 };
  try {
    const { hints } = await table.waitFor(request('hints', { json }), () => table.say('Looking for a hint…'));
    if (hints[0] && isWanted()) showHint(game, table, hints[0]);
  } catch (error) {
    if (isWanted()) table.say(explain(error));
  }
}

/**
 * @param {Game} game
 * @param {Table} table
 * @param {{input: string, why: string}} hinted
 */
function showHint(game, table, { input, why }) {
  table.view.mark(untimed(input));
  table.say(`${game.describe(input)}: ${why}.`);
}

/**
 * Takes back the last move, with any bounces after it.
 * @param {Table} table
 * @param {Practice} practice
 */
function undo(table, practice) {
  const last = table.steps.findLastIndex((step) => step.accepted);
  const count = Math.max(last, 0);
  return table.hold(async () => {
    const view = await table.waitFor(practice.rewind(count), () => table.say('Undo: waiting for the server…'));
    table.show(view, table.steps.slice(0, count), view.earliest ?? 0);
  });
}

/**
 * @param {Game} game
 * @param {Practice} practice
 * @param {Table} table
 * @param {{again: () => void, leave: () => void}} ways
 * @param {AbortSignal} signal
 */
function results(game, { saved: { contest, borrowed }, view, record }, table, { again, leave }, signal) {
  const played = { .../** @type {PracticeView} */ (view), steps: table.steps };
  return resultsPanel(game, played, {
    record,
    verdict: [verified(played.replay, signal), borrowed && badge('From a replay')],
    actions: [button('Play Again', again, { class: 'primary' }), button(contest ? 'Leaderboard' : 'Title', leave)],
    more: contest
      ? [
          missesGoal(contest, played.won)
            ? paragraph('Only a win counts in this contest, so this game is not sent.')
            : submission(contest.id, played.replay, signal),
          ...sharing(played, Boolean(contest.hints)),
        ]
      : [...sharing(played, true), solverScore(played, signal)],
  });
}

/**
 * What became of a contest's game. Only one that its last move has put into the outbox is sent.
 * @param {string} contest
 * @param {string} replay
 * @param {AbortSignal} signal
 */
function submission(contest, replay, signal) {
  const pending = pendingSubmission(contest, replay);
  return deferred(pending ? 'Sending your result…' : 'Finding your result…', async () => {
    if (pending?.refusal) throw new ApiError(409, `this result does not count. ${pending.refusal}`);
    if (pending) await deliver(pending, signal);
    const me = player();
    const own = me && (await ownStanding(contest, me, signal));
    const result = own?.results.find((it) => it.replay === replay);
    if (own && result) return standing(own.entry, result);
    const problem = await checkPlayer(signal);
    if (problem) throw new ApiError(403, problem);
    const words = me ? ['This game is not among the results of ', named(me.name), '.'] : 'Sign in to see its receipt.';
    return [paragraph(words)];
  });
}
