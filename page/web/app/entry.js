// Whether a player's game would count in a contest, found out before it is played.

import { html } from '../lib/dom.js';
import { needPlayer, player, readerToken } from './account.js';
import { ApiError, isRefusal, path, request } from './api.js';
import { organiserToken } from './organiser.js';
import { askForm } from './parts/dialogs.js';
import { field } from './parts/forms.js';

/**
 * @typedef {object} Sight
 * @property {any} found A contest or a series as it is now. It is null if there is none, or it is hidden.
 * @property {string | undefined} token What it was read with.
 * @property {string | null} problem What is wrong with the player's sign-in.
 */

/** @type {(error: unknown) => null} */
function nullIfHidden(error) {
  if (isRefusal(error) && (error.status === 404 || error.status === 401)) return null;
  throw error;
}

/**
 * @param {string} address Of a contest or a series.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Sight>} What the player sees.
 */
async function lookUp(address, signal) {
  const { token, problem } = await readerToken(signal);
  return { found: await request(address, { token, signal }).catch(nullIfHidden), token, problem };
}

/**
 * @param {string} address Of a contest or a series.
 * @param {AbortSignal} signal
 * @returns {Promise<Sight>} What the player sees; or if that is nothing, the organiser whose tab this is.
 */
export async function lookAt(address, signal) {
  const [seen, token] = [await lookUp(address, signal), organiserToken()];
  if (seen.found || !token) return seen;
  return { ...seen, token, found: await request(address, { token, signal }).catch(nullIfHidden) };
}

/**
 * @param {{id: string, player?: string}} entry A saved game's contest, and who began the game.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | null>} Why the game would not count, if it would not.
 */
export async function obstacle({ id, player: owner }, signal) {
  const me = player();
  if (!me) return 'You are signed out. Open your sign-in link first.';
  if (owner && owner !== me.id) return 'It was begun under another name.';
  try {
    const { found: contest, problem } = await lookUp(path`contests/${id}`, signal);
    if (!contest) return problem ?? 'Its contest has been deleted, or is private.';
    if (contest.state !== 'running') return 'The contest has closed.';
    return problem ?? (contest.entered === false ? 'You have not given an entry code for its contest.' : null);
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}

/**
 * Asks for a name and an entry code, where they are needed. It throws why the player cannot play, if they cannot.
 * @param {string} id
 * @returns {Promise<import('./account.js').Player | null>} Null if they would rather not.
 */
export async function enter(id) {
  const me = await needPlayer();
  if (!me) return null;
  const address = path`contests/${id}`;
  const { found: contest, problem } = await lookUp(address);
  if (problem || (contest && contest.state !== 'running')) throw new ApiError(409, problem ?? 'the contest has closed');
  return (contest && contest.entered !== false) || (await giveCode(address)) ? me : null;
}

/**
 * Asks for a name, if there is none yet, and for an entry code.
 * @param {string} address Of a contest or a series.
 * @returns {Promise<boolean>} Whether the player has entered.
 */
export async function giveCode(address) {
  const me = await needPlayer();
  if (!me) return false;
  const code = field('Entry code', html('input', { name: 'code', required: true, autocomplete: 'off' }));
  return askForm('Give your code', [code], 'Enter', (json) =>
    request(`${address}/entries`, { json, token: me.token, creates: 'entry' }).catch(async (error) => {
      if (!isRefusal(error) || (error.status !== 409 && error.status !== 404)) throw error;
      // Another device, or a request whose answer was lost, may have entered them meanwhile.
      const { found } = await lookUp(address);
      if (found?.entered && found.state !== 'closed') return;
      const isHidden = error.status === 404;
      // A contest that is closed refuses a code too.
      if (!isHidden && !/\bused\b/.test(error.message)) throw error;
      const reason = isHidden ? 'The code or the link is wrong, or the code is used.' : error.message;
      throw new ApiError(error.status, `${reason} If you used it, open the sign-in link of that name`);
    }),
  );
}
