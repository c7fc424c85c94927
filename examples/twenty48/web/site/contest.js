// The contest: the newest open one of 2048. Its start and its leaders are remembered for when there is no network.

import { Client, ServerError } from './engine/client.js';
import { element, recall, remember, say } from './page.js';
import { SERVER } from './settings.js';

/** @import { Contest, LeaderboardEntry, Outcome } from './engine/client.js' */
/** @import { Game } from './engine/index.js' */

const RETRY_MS = 30_000;

const client = new Client(SERVER, { onAnswer });

/** @type {Contest | null} */
export let contest = recall('contest');

/** Whether the server no longer knows the player, who must then join again. */
let isForgotten = false;

/** @param {Outcome} outcome */
function onAnswer({ answer, error, ...game }) {
  // A game whose player was forgotten is sent again once they have joined. Any other refusal is final.
  if (error && error.status !== 401) client.discard(game);
  say('sending', answer ? `Your ${answer.score} points count. You are number ${answer.rank}.` : error);
  void refresh();
}

/**
 * @param {string} id
 * @param {Game | string} game
 */
export function submit(id, game) {
  // The client has kept the game by the time that this call returns, and `onAnswer` hears how it ends.
  client.submit(id, game).catch((error) => client.player && say('sending', error));
  showWaiting();
}

function showWaiting() {
  const last = client.pending.at(-1);
  const when = client.player || recall('name') ? 'as soon as the server can be reached' : 'once you have joined';
  if (last) say('sending', last.refusal ?? `Your game is kept, and will be sent ${when}.`);
}

function show() {
  element('contest').hidden = !contest && client.pending.length === 0;
  element('compete').hidden = !contest;
  element('join').hidden = Boolean((!isForgotten && client.player) || recall('name'));
  say('title', contest?.name ?? 'The contest');
  /** @type {LeaderboardEntry[]} */
  const leaders = recall('leaders') ?? [];
  element('leaders').replaceChildren(
    ...leaders.map(({ rank, player, score }) => {
      const row = Object.assign(document.createElement('li'), { value: rank });
      row.append(`${player} `, Object.assign(document.createElement('b'), { textContent: score }));
      return row;
    }),
  );
}

/** Registers the name that was given, perhaps while there was no network. */
async function join() {
  const name = recall('name');
  if (!name) return;
  try {
    await client.register(name);
    isForgotten = false;
    for (const game of client.pending) if (game.refusal) submit(game.contest, game.code);
  } catch (error) {
    if (error instanceof ServerError && error.transient) throw error;
    say('sending', error);
  }
  remember('name', null);
}

let retry = 0;

export async function refresh() {
  show();
  try {
    await join();
    const running = await client.contests({ state: 'running' });
    const newest = running.find(({ game, kind }) => game === '2048' && kind === 'open') ?? null;
    remember('leaders', newest && (await client.leaderboard(newest.id, { limit: 10 })).entries);
    remember('contest', (contest = newest));
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    isForgotten ||= error.status === 401;
    clearTimeout(retry);
    retry = setTimeout(refresh, RETRY_MS);
  }
  show();
}

element('join').addEventListener('submit', (event) => {
  event.preventDefault();
  remember('name', /** @type {HTMLInputElement} */ (element('name')).value.trim());
  say('sending', '');
  showWaiting();
  void refresh();
});
addEventListener('online', refresh);
showWaiting();
