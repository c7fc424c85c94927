// The game: it is played, saved and hinted at in the page, with no server.

import { draw, onSlide } from './board.js';
import { contest, refresh, submit } from './contest.js';
import { load } from './engine/index.js';
import { element, recall, remember, say } from './page.js';

/** @import { Contest } from './engine/client.js' */
/** @import { GameEvent } from './engine/index.js' */

// A page that is neither on https nor on localhost has no service worker.
navigator.serviceWorker?.register('offline.js').catch(console.warn);

const engine = await load('2048').catch((error) => {
  say('playing', 'The game could not be loaded. Try again later.');
  throw error;
});

const saved = recall('game');
const resumes = saved && engine.verify(saved.code).valid;
let game = resumes ? engine.resume(saved.code) : engine.start();
/** @type {Contest | null} The one that this game is for. */
let entry = resumes ? saved.entry : null;
let thinking = new AbortController();

/** @param {GameEvent[]} [events] */
function show(events = []) {
  thinking.abort();
  draw(game.position, events);
  say('score', game.score);
  say('playing', entry ? `Playing for ${entry.name}` : 'Practice');
  say('note', game.over ? `${game.won ? 'You won' : 'Game over'}, with ${game.score} points.` : '');
  remember('game', { code: game.code, entry });
}

/** @param {Contest | null} chosen */
function begin(chosen) {
  if (game.turn > 0 && !game.over && !confirm('Give up this game?')) return;
  const { rules, mode, seed, position } = chosen ?? {};
  game = engine.start({ rules, mode, seed, position });
  entry = chosen;
  show();
}

onSlide((way) => {
  if (!game.legal.includes(way)) return;
  const { events, over } = game.step(way);
  if (over && entry) submit(entry.id, game);
  show(events);
});

async function hint() {
  thinking.abort();
  const { signal } = (thinking = new AbortController());
  try {
    const { hints } = await engine.hint(game, { top: 1, signal });
    if (hints.length > 0) say('note', `Try ${hints[0].input}: it ${hints[0].why}.`);
  } catch (error) {
    if (!signal.aborted) say('note', error);
  }
}

element('hint').addEventListener('click', hint);
element('undo').addEventListener('click', () => game.undo() && show());
element('practise').addEventListener('click', () => begin(null));
element('compete').addEventListener('click', () => begin(contest));
show();
await refresh();
