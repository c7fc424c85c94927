// A practice game, or one for an open contest. The browser keeps its inputs, and the server plays them.

import { button, html } from '../../lib/dom.js';
import { number, untimed } from '../../lib/text.js';
import { needPlayer } from '../account.js';
import { Refusal, ask, path } from '../api.js';
import { findGame } from '../catalog.js';
import { deliver } from '../outbox.js';
import { later, resultsPanel, sharing, solverScore, standing, verified } from '../parts/results.js';
import { sit } from '../parts/sitting.js';
import { Practice } from '../practice.js';
import { go, replace } from '../router.js';
import { beginGame, bestScores, forgetGame, noteScore, savedGame } from '../saved.js';
import { Table } from '../table.js';

/** @import { Game } from '../catalog.js' */
/** @import { Visit } from '../router.js' */
/** @import { SavedGame } from '../saved.js' */
/** @import { Told } from '../shapes.js' */

/**
 * Starts the game that an address describes: `#/new/GAME?mode=&seed=&position=`.
 * @param {Visit} visit
 */
export function newScreen({ id, query }) {
  const given = ['mode', 'seed', 'position'].flatMap((name) => (query.get(name) ? [[name, query.get(name)]] : []));
  replace(beginGame({ ...Object.fromEntries(given), game: id }));
}

/** @param {Visit} visit */
export async function playScreen(visit) {
  const { signal } = visit;
  const saved = savedGame(visit.id);
  if (!saved) throw new Refusal(404, 'this browser has no such game; to pass a game on, send its share link');
  const practice = new Practice(saved, signal);
  const told = await practice.tell(saved.inputs, 0).catch((error) => {
    if (error instanceof Refusal && !saved.replay) forgetGame(saved.id);
    throw error;
  });
  const game = await findGame(told.game, told.rules, signal);
  const table = new Table({
    game,
    kind: saved.contest ? 'open' : 'practice',
    mode: told.mode,
    start: told.start,
    scene: told,
    steps: told.steps,
    time: Math.max(saved.time, told.steps.at(-1)?.time ?? told.earliest ?? 0),
    signal,
    submit: (input) => practice.submit(input),
  });
  if (table.clock) keepTime(table, practice, signal);

  const start = { game: saved.game, mode: told.mode, ...(saved.position && { position: saved.position }) };
  const same = {
    ...start,
    rules: told.rules,
    seed: saved.seed ?? told.seed,
    ...(saved.contest && { contest: saved.contest }),
  };
  const again = () => go(beginGame(saved.contest ? same : start));
  const exit = () => go(saved.contest ? path`#/contest/${saved.contest.id}` : path`#/game/${game.id}`);
  const idle = () => table.state === 'ready' || table.state === 'over';
  sit(visit, {
    game,
    table,
    title: game.name(told.mode),
    about: about(saved, practice.kept, bestScores(game.id)[told.mode]),
    pausable: Boolean(table.clock),
    exit() {
      if (table.clock && !table.scene.over) practice.abandon();
      exit();
    },
    commands: [
      ...(saved.contest ? [] : [{ label: 'Hint', key: 'h', run: () => hint(game, table, told, signal) }]),
      { label: 'Undo', key: 'u', run: () => undo(table, practice), enabled: () => idle() && table.steps.length > 0 },
      { label: 'Restart', key: 'r', run: () => go(beginGame(saved.drawn ? start : same)), enabled: idle },
    ],
    finish: async () => ({ panel: results(game, practice, table, { again, exit }), again }),
  });
  if (saved.suggestion && table.state === 'ready') showHint(game, table, saved.suggestion);
}

/**
 * Saves the clock with the game. One that was under way comes back paused.
 * @param {Table} table
 * @param {Practice} practice
 * @param {AbortSignal} signal
 */
function keepTime(table, practice, signal) {
  if (practice.saved.time > 0) table.pause(true);
  const save = () => {
    practice.saved.time = table.clock?.now() ?? 0;
    practice.save();
  };
  table.addEventListener('change', save);
  addEventListener('pagehide', save, { signal });
  signal.addEventListener('abort', save);
}

/**
 * @param {SavedGame} saved
 * @param {boolean} kept
 * @param {number | undefined} best
 */
function about({ contest, seed, position }, kept, best) {
  const what = contest
    ? [
        'For ',
        html('a', { href: path`#/contest/${contest.id}` }, contest.name),
        '. Your result is sent when the game ends.',
      ]
    : 'Practice.';
  return [
    html('p', {}, what, position && ' From a made position.'),
    best !== undefined && html('p', {}, 'Your best ', html('b', {}, number(best))),
    html('p', {}, 'Seed ', html('code', {}, seed)),
    !kept && html('p', { class: 'problem' }, 'This browser keeps nothing, so a reload loses this game.'),
  ];
}

/**
 * @param {Game} game
 * @param {Table} table
 * @param {Told} told
 * @param {AbortSignal} signal
 */
function hint(game, table, { rules, mode }, signal) {
  return table.hold(async () => {
    const { hints } = await ask('hints', {
      json: { game: game.id, rules, mode, position: table.scene.position, top: 1 },
      signal,
    });
    if (hints[0]) showHint(game, table, hints[0]);
  });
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
  const keep = Math.max(
    table.steps.findLastIndex((step) => step.accepted),
    0,
  );
  return table.hold(async () => {
    const told = await practice.tell(practice.saved.inputs.slice(0, keep), keep);
    table.show(told, table.steps.slice(0, keep), told.earliest ?? 0);
  });
}

/**
 * @param {Game} game
 * @param {Practice} practice
 * @param {Table} table
 * @param {{again: () => void, exit: () => void}} ways
 */
function results(game, { saved, told: last, signal }, table, { again, exit }) {
  const told = { .../** @type {Told} */ (last), steps: table.steps };
  return resultsPanel(game, told, {
    record: !told.typed_start && !saved.borrowed && noteScore(game.id, told.mode, told.score),
    verdict: verified(told.replay, signal),
    actions: [button('Play Again', again, { class: 'primary' }), button(saved.contest ? 'Leaderboard' : 'Title', exit)],
    more: [...sharing(told), saved.contest ? submission(saved.contest, told, signal) : solverScore(told, signal)],
  });
}

/**
 * @param {{id: string, name: string}} contest
 * @param {Told} told
 * @param {AbortSignal} signal
 */
function submission({ id, name }, { replay, score }, signal) {
  return later('Sending your result. If the server is away, it is kept and sent later.', async () => {
    const token = (await needPlayer())?.token;
    if (!token) throw new Refusal(401, 'a result needs a name; reload to send it');
    const { rank, receipt } = await deliver({ contest: id, name, replay, score, token }, signal);
    return standing(rank, receipt);
  });
}
