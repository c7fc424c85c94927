// Sending what was kept while the server was away, whichever screen is shown.

import { player } from './account.js';
import { flush } from './outbox.js';
import { Practice } from './practice.js';
import { savedGames } from './saved.js';

const EVERY_MS = 20_000;

/** A move that is younger than this may be on its way. */
const IN_FLIGHT_MS = 5000;

export function keepSending() {
  const again = () => sendAll(Date.now() - IN_FLIGHT_MS);
  void sendAll(Infinity);
  setInterval(again, EVERY_MS);
  addEventListener('online', again);
}

/**
 * The moves come first, since one may end a game whose result is then to be sent.
 * @param {number} until Later moves are left to the screen that made them.
 */
async function sendAll(until) {
  const waiting = savedGames().filter(
    ({ pending, updated, contest }) => pending && updated < until && (!contest || contest.player === player()?.id),
  );
  await Promise.allSettled(waiting.map((saved) => new Practice(saved).open()));
  await flush();
}
